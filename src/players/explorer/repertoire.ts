import type { AgentConfig } from "../../domain/agent-config.ts";
import type { FlayerFunction } from "../../domain/game.ts";
import { keyNamed, keysIn } from "../../domain/keys.ts";
import type { PlayerView } from "../../domain/player.ts";
import { poolOf } from "./argument-pool.ts";
import { argumentsFor } from "./arguments.ts";
import type { Compass } from "./compass.ts";
import { isGuess, type Move, moveOf } from "./move.ts";
import { type Doubt, screenMoves } from "./screen-moves.ts";

const USUAL_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Space", "Escape"];
const OTHER_KEYS = [..."abcdefghijklmnopqrstuvwxyz0123456789", "Shift", "Tab", "Backspace"];
const LAST_RESORT = 1e-4;
const HOLD_MS = 400;
/** Factors in a game with several functions, which mostly do the same in fewer turns. */
const BESIDE_FUNCTIONS = { keys: 0.15, guesses: 0.06 };
/** With more calls than this to choose from, a situation gets a draw of them. */
const MAX_CALLS = 240;
const MAX_FUNCTIONS = 24;
const MAX_KNOWN = 50_000;

/** Lists what is worth trying: keys, the Flayer functions with likely arguments, what the screen offers, and waiting. */
export class Repertoire {
  readonly #keymap: string[];
  readonly #mentioned: string[];
  /** Situations share their moves, which would otherwise be most of a search's memory. */
  readonly #known = new Map<string, Move>();
  readonly #boosts = new WeakMap<FlayerFunction, number>();
  #keys: { for: string; moves: Move[] } | undefined;

  constructor(
    keymap: AgentConfig["keymap"],
    private readonly compass: Compass,
    private readonly random: () => number,
  ) {
    const entries = typeof keymap === "object" ? Object.entries(keymap) : [];
    this.#mentioned = keysIn(Object.fromEntries(entries.filter(([, meaning]) => compass.mentions(meaning))));
    this.#keymap = keysIn(keymap);
  }

  movesFor(view: PlayerView): Move[] {
    const { survey } = view.turn;
    const onScreen = survey ? screenMoves(survey, this.compass, this.random, this.#doubtOfScreen(view)) : [];
    if (view.functions.length > 0 && view.aim.roams)
      for (const move of onScreen) if (isGuess(move) || move.fit < 0.5) move.share = BESIDE_FUNCTIONS.guesses;
    return [
      ...[...this.#calls(view), ...suggested(view), ...onScreen, ...waits(view)].map((move) => this.#shared(move)),
      ...this.#keyMoves(view),
    ];
  }

  /** A game that has said how it is played is played that way. On the way to a goal, its screen is a last resort. */
  #doubtOfScreen({ aim, functions, turn }: PlayerView): Doubt {
    const [hasKeys, hasFunctions] = [this.#keymap.length > 0, functions.length > 0];
    if (aim.roams)
      return { controls: 1, rest: (hasKeys && hasFunctions) || turn.survey?.namesAllInput ? 0.1 : 1, undoing: 0.3 };
    const usesScreen = !(hasKeys || hasFunctions) || aim.suggestions?.some((action) => "click" in action);
    return { controls: usesScreen ? 1 : LAST_RESORT, rest: usesScreen ? 1 : LAST_RESORT, undoing: LAST_RESORT };
  }

  #calls({ aim, turn, functions }: PlayerView): Move[] {
    const { compass } = this;
    const hasParameters = functions.some(({ parameters }) => parameters);
    const pool = poolOf(hasParameters ? (turn.state?.fields ?? {}) : {}, aim.until?.literals ?? []);
    const boosted = functions.map((entry) => ({ entry, boost: this.#boostOf(entry) }));
    const drawn = this.#draw(boosted, MAX_FUNCTIONS, ({ entry, boost }) => boost ** 4 * (entry.parameters ? 1 : 3));
    const most = Math.floor(MAX_CALLS / drawn.filter(({ entry }) => entry.parameters).length);
    return drawn.flatMap(({ entry, boost }) => {
      const { name } = entry;
      const guesses = argumentsFor(entry, { pool, goal: compass.words });
      return this.#draw(guesses, most, ({ fit }) => 0.02 + fit ** 4).map(({ value, fit, source }) => {
        const call = Object.keys(value).length ? { name, arguments: value } : { name };
        return { ...moveOf({ call }, (0.02 + fit ** 2) * boost, name), source: source && `${name} ${source}` };
      });
    });
  }

  #boostOf(entry: FlayerFunction): number {
    const { compass } = this;
    const boost =
      this.#boosts.get(entry) ?? (compass.mentions(entry.name) ? 3 : compass.mentions(entry.description) ? 2 : 1.5);
    this.#boosts.set(entry, boost);
    return boost;
  }

  /** All of them if there are at most `count`. */
  #draw<T>(items: T[], count: number, weightOf: (item: T) => number): T[] {
    if (items.length <= count) return items;
    const lots = items.map((item) => ({ item, lot: this.random() ** (1 / weightOf(item)) }));
    lots.sort((a, b) => b.lot - a.lot);
    return lots.slice(0, count).map(({ item }) => item);
  }

  /** The keymap's keys. With none, or in a discovery, also those that the game names, and the rest as long shots. */
  #keyMoves({ inputs, turn: { survey }, functions, aim }: PlayerView): Move[] {
    const keymap = this.#keymap;
    if (!inputs.includes("key") || (keymap.length === 0 && survey && !survey.keys)) return [];
    const holds = survey?.busy && functions.length === 0 ? 0.7 : 0.03;
    const signature = `${survey?.keys} ${holds} ${Math.min(4, functions.length)} ${survey?.namesAllInput}`;
    if (this.#keys?.for === signature) return this.#keys.moves;
    const fits = new Map<string, number>();
    if (keymap.length === 0 || aim.roams) {
      const doubt = keymap.length ? 0.1 : 1;
      const unnamed = survey?.namesAllInput ? 0.1 : 1;
      for (const key of OTHER_KEYS) fits.set(key, aim.roams ? 0.06 * doubt * unnamed : LAST_RESORT);
      const named = (survey?.keys ?? []).flatMap((key) => keyNamed(key) ?? []);
      // Any of these may be the key that restarts the game.
      for (const key of named) fits.set(key, aim.roams ? 0.8 * doubt : 0.005);
      for (const key of USUAL_KEYS) fits.set(key, (named.includes(key) ? 0.8 : 0.5 * unnamed) * doubt);
    }
    for (const key of keymap) fits.set(key, this.#mentioned.includes(key) ? 2 : 1);
    const moves = [...fits].flatMap(([key, fit]) => [
      moveOf({ press: key }, fit),
      ...(fit >= 0.5
        ? [{ ...moveOf({ hold: { keys: [key], ms: HOLD_MS } }, holds * Math.min(1, fit)), isNamed: fit > 0.5 }]
        : []),
    ]);
    if (functions.length > 0)
      for (const move of moves) move.share = Math.max(BESIDE_FUNCTIONS.keys, 1 / functions.length);
    this.#keys = { for: signature, moves };
    return moves;
  }

  #shared(move: Move): Move {
    if (this.#known.size > MAX_KNOWN) this.#known.clear();
    const known = this.#known.get(move.id);
    if (known?.fit === move.fit && known.family === move.family && known.source === move.source) return known;
    this.#known.set(move.id, move);
    return move;
  }
}

function suggested({ aim }: PlayerView): Move[] {
  return (aim.suggestions ?? []).slice(0, 20).map((action, at) => moveOf(action, at === 0 ? 4 : 1));
}

/** An idle game runs little code, so hours of it pass in a moment. */
function waits({ timeIsFree, turn, aim }: PlayerView): Move[] {
  if (!timeIsFree) return [moveOf({ wait: "1s" }, 0.02)];
  const idle = turn.survey && !turn.survey.busy;
  // A game that is played with keys alone, in real time, may well need time more than anything else.
  const patient = aim.roams ? { "4s": turn.offered.length ? 0.05 : 0.3 } : {};
  const long = idle && aim.roams ? { "20s": 0.15, "5m": 0.06 } : patient;
  return Object.entries({ "1s": 0.2, ...long }).map(([wait, fit]) => moveOf({ wait }, fit));
}
