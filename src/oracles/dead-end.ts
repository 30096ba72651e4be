import type { Action } from "../domain/actions.ts";
import type { Change, ChangeWatch } from "../domain/change-watch.ts";
import type { Finding } from "../domain/findings.ts";
import { standingAfter } from "../domain/reading.ts";
import { MAX_PROBES } from "../domain/reproduction.ts";
import type { Oracle, Turn } from "../domain/turn.ts";
import { type Stay, Stays } from "./stays.ts";
import { WaysOut, wayOf } from "./ways-out.ts";

const LEAST_TRIES = 6;
const LEAST_GAME_MS = 2000;
/** One key that changes a position may be a cursor's or a camera's. */
const LEAST_WALKING_KEYS = 2;
const MAX_HINT_KEYS = 5000;

/**
 * A game that has not ended, in a situation that no action changes. Or one in which the player can no longer walk,
 * and all that still works, such as the bag, has been tried and only leads back.
 */
export class DeadEndOracle implements Oracle {
  readonly #stays = new Stays();
  readonly #ways = new WaysOut();
  readonly #reported = new Map<Finding, Stay>();
  /** The keys that have moved the player, and the hint keys under which they did. */
  readonly #walking = { ways: new Set<string>(), hintKeys: new Set<string | undefined>() };
  #hasSurveys = false;

  constructor(private readonly changes: ChangeWatch) {}

  inspect(turn: Turn): Finding[] {
    const change = this.changes.of(turn);
    const action = turn.played[0]?.action;
    this.#hasSurveys ||= turn.survey !== undefined;
    if (!change || !action || (this.#hasSurveys && !turn.survey)) return [];
    const [before, after] = change.signatures;
    const hasLeft = before !== after || spritesMoved(change.from, turn);
    this.#ways.learn(change, action, hasLeft);
    // A game whose loop has died of an error has that one fault.
    if (turn.logs.some(({ level }) => level === "exception")) this.#stays.free(after);
    const way = wayOf(action, change.from);
    if (hasLeft && this.#getsAway(change, way, turn)) this.#stays.free(before);
    const stay = this.#stays.at(before);
    if (stay.isFree) return [];
    if (hasLeft) stay.addAside(way, this.#stays.at(after));
    else stay.addIdle(way, action, turn.gameMs - change.from.gameMs);
    const ways = this.#ways.from(change.from);
    if (ways?.length) stay.takeStock(ways);
    const proof = hasLeft ? undefined : this.#proofOf(stay, turn);
    return proof && !this.#ways.areNotNeeded(turn) && this.#stays.keep(stay) ? [this.#finding(turn, proof, stay)] : [];
  }

  upholds(finding: Finding): boolean {
    const stay = this.#reported.get(finding);
    if (!stay) return true;
    return finding.symptom?.idle?.at === undefined ? !stay.isFree && stay.asides.size === 0 : stay.reach !== undefined;
  }

  /** For a turn that changed something: false if it left the player standing where it was. */
  #getsAway({ from, signatures: [before, after] }: Change, way: string, turn: Turn): boolean {
    const [was, is] = [standingAfter(from), standingAfter(turn)];
    const { ways, hintKeys } = this.#walking;
    const hintKey = from.state?.hintKey;
    if (was && is && was !== is && way.startsWith("key") && hintKey === turn.state?.hintKey) {
      ways.add(way);
      if (hintKeys.size < MAX_HINT_KEYS) hintKeys.add(hintKey);
    }
    // What time alone changes has not come to rest.
    return !was || was !== is || before === after || way === "wait";
  }

  /** The actions that should do something here, and do not. */
  #proofOf(stay: Stay, turn: Turn): Action[] | undefined {
    const { idle, asides } = stay;
    if (stay.idleTries < LEAST_TRIES || stay.idleMs < LEAST_GAME_MS) return undefined;
    if (asides.size === 0) {
      const tried = this.#ways.from(turn)?.map((way) => idle.get(way));
      return tried?.length && tried.every((action) => action !== undefined) ? tried : undefined;
    }
    const { ways, hintKeys } = this.#walking;
    const cannotWalk = ways.size >= LEAST_WALKING_KEYS && [...ways].every((way) => idle.has(way) && !asides.has(way));
    if (!cannotWalk || !hintKeys.has(turn.state?.hintKey) || !stay.isClosed) return undefined;
    // The other keys and functions tell it from a dialog at the same spot.
    return [...idle].flatMap(([way, action]) => (/^(key|call)/.test(way) && !asides.has(way) ? action : []));
  }

  #finding(turn: Turn, tried: Action[], stay: Stay): Finding {
    const hintKey = turn.state?.hintKey;
    const at = stay.asides.size > 0 ? standingAfter(turn) : undefined;
    // A game that is still running would seem dead, once one of the probes had paused it.
    const probes = [{ wait: "1s" }, ...tried.slice(0, MAX_PROBES - 1), { wait: "2s" }].map((action) => ({
      actions: [action],
      hint_key: hintKey,
    }));
    const fault = at ? "the player can no longer move" : "no action changes anything";
    const finding: Finding = {
      kind: "dead_end",
      hard: false,
      provisional: true,
      title: `Dead end${hintKey ? ` at "${hintKey}"` : ""}: ${fault}, and the game has not ended`,
      cause: `dead_end ${hintKey ?? ""}${at ? " stuck" : ""}`,
      symptom: { idle: { probes, clocks: this.changes.clocksOf(turn), at } },
    };
    this.#reported.set(finding, stay);
    return finding;
  }
}

/** A picture is too coarse to show that one small thing has moved. */
function spritesMoved(...turns: [Turn, Turn]): boolean {
  const [before, after] = turns.map(({ survey }) => survey?.sprites?.map(({ x, y }) => `${x},${y}`).join());
  return before !== undefined && after !== undefined && before !== after;
}
