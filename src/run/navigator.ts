import type { Action } from "../domain/actions.ts";
import { Blocked } from "../domain/errors.ts";
import type { Place } from "../domain/player.ts";
import { actionsTaken, type Turn } from "../domain/turn.ts";
import type { PlayOptions, Session, Snapshot } from "./session.ts";
import { TurnArchive } from "./turn-archive.ts";

/** In turns. Fixed figures, not measured ones, so that a seed gives one search on any machine. */
const RESTART_COST = { withScreen: 20, without: 100 };
const RESET_COST = 2;
/** In a game that draws all the time, this much game time takes as long as a turn. */
export const GAME_MS_PER_TURN = 300;
const MAX_SNAPSHOT_BYTES = 64_000_000;
const MAX_SNAPSHOTS = 20_000;
const UNKEPT = { frame: undefined, film: [], offered: [] };

/** The places from just after `from` up to `to`, in the order they were reached. */
export function pathBetween(from: Place | undefined, to: Place): Place[] {
  const path: Place[] = [];
  for (let place = to; place !== from && place.parent; place = place.parent) path.push(place);
  return path.reverse();
}

export const gameMsOf = (path: readonly Place[]): number => path.reduce((sum, { gameMs = 0 }) => sum + gameMs, 0);

/** Knows where the game is and how it got there, and takes it back: by snapshot, else by reset or restart and replay. */
export class Navigator {
  /** It has gone back by a hook of the game's, which may not give quite what a start and a replay would. */
  hasUsedHooks = false;
  /** Least recently used first. */
  readonly #snapshots = new Map<Place, Snapshot>();
  readonly #landmarks = new WeakMap<Place, (turn: Turn) => boolean>();
  readonly #turns = new WeakMap<Place, Turn>();
  readonly #archive = new TurnArchive();
  #snapshotBytes = 0;
  #trustsSnapshots = true;

  /** `trustsReset`: whether a reset gives what a start gives. With save data to begin from, it need not. */
  constructor(
    readonly session: Session,
    private trustsReset: boolean,
    private readonly returning: PlayOptions = { phase: "return" },
  ) {}

  get place(): Place {
    return this.session.place;
  }

  async play(actions: readonly Action[], options: PlayOptions): Promise<Turn> {
    const { session } = this;
    const { place: parent, turn: previous } = session;
    const place = { parent, actions, depth: parent.depth + 1, hintKey: previous.state?.hintKey, gameMs: 0, wallMs: 0 };
    const startedAt = performance.now();
    session.place = place;
    const counts = options.phase === "play";
    if (counts) {
      await session.survey();
      const { played } = this.#turns.get(parent) ?? previous;
      this.#turns.set(parent, this.#archive.keep({ ...previous, ...UNKEPT, played }));
    }
    try {
      const turn = await session.play(actions, options);
      place.actions = actionsTaken(turn);
      if (place.actions.length === 0) session.place = parent;
      if (counts && place.actions.length) this.#turns.set(place, { ...turn, ...UNKEPT });
      return turn;
    } finally {
      place.gameMs = session.turn.gameMs - previous.gameMs;
      place.wallMs = Math.round(performance.now() - startedAt);
    }
  }

  /** The turn that led to a place in the play that counts, without its pictures and the functions on offer. */
  turnAt(place: Place): Turn | undefined {
    return this.#turns.get(place);
  }

  /** Marks this place as one to come back to, and says how to tell that a return has arrived. */
  async setLandmark(isHere: (turn: Turn) => boolean): Promise<void> {
    this.#landmarks.set(this.place, isHere);
    await this.keepSnapshot();
  }

  costOfReturn(to: Place): number {
    const { session } = this;
    if (to === this.place && !session.isSpent) return 0;
    const saved = this.#nearestSnapshot(to);
    if (saved) return 1 + to.depth - saved.depth;
    if (this.#canReset) return RESET_COST + this.#costOfPath(to);
    if (!session.canRestart) return Number.POSITIVE_INFINITY;
    return RESTART_COST[session.game.device.hasScreen ? "withScreen" : "without"] + this.#costOfPath(to);
  }

  #costOfPath(to: Place): number {
    let gameMs = 0;
    if (this.session.turn.survey?.busy) for (let at = to; at.parent; at = at.parent) gameMs += at.gameMs ?? 0;
    return to.depth + Math.floor(gameMs / GAME_MS_PER_TURN);
  }

  /** A way back that does not arrive is never used again, and the next is tried. */
  async goTo(to: Place, isThere?: (turn: Turn) => boolean): Promise<void> {
    const { session } = this;
    if (isThere && !this.#landmarks.has(to)) this.#landmarks.set(to, isThere);
    const isFresh = session.isSpent;
    if (isFresh) await session.start(this.returning.phase);
    if (to === this.place) return;
    const saved = this.#nearestSnapshot(to);
    this.hasUsedHooks ||= saved !== undefined || this.#canReset;
    if (saved) {
      await this.#takeSnapshot(saved).restore();
      if (await this.#replay(to)) return;
      this.#trustsSnapshots = false;
    } else if (isFresh && (await this.#replay(to))) return;
    if (this.#canReset) {
      await session.reset(this.returning.phase);
      if (await this.#replay(to)) return;
      this.trustsReset = false;
    }
    if (session.canRestart) {
      await session.start(this.returning.phase);
      if (await this.#replay(to)) return;
    }
    throw new Blocked(
      "The game could not be taken back to the step's start: the same actions led elsewhere. " +
        "Give the SDK snapshot and restore hooks, or seed the game from PLAYPROOF_SEED.",
    );
  }

  /** Called where play has come back to, so most places cost nothing. */
  async keepSnapshot(): Promise<void> {
    const { session, place } = this;
    const isWanted = this.#trustsSnapshots && !this.#snapshots.has(place) && session.game.link.can("snapshot");
    const snapshot = isWanted ? await session.snapshot() : undefined;
    if (!snapshot) return;
    this.#snapshots.set(place, snapshot);
    this.#snapshotBytes += snapshot.bytes;
    for (const [oldest, { bytes }] of this.#snapshots) {
      if (this.#snapshotBytes <= MAX_SNAPSHOT_BYTES && this.#snapshots.size <= MAX_SNAPSHOTS) break;
      if (this.#landmarks.has(oldest)) continue;
      this.#snapshots.delete(oldest);
      this.#snapshotBytes -= bytes;
    }
  }

  get #canReset(): boolean {
    return this.trustsReset && this.session.game.link.can("reset");
  }

  #takeSnapshot(place: Place): Snapshot {
    const snapshot = this.#snapshots.get(place) as Snapshot;
    this.#snapshots.delete(place);
    this.#snapshots.set(place, snapshot);
    return snapshot;
  }

  #nearestSnapshot(to: Place): Place | undefined {
    if (!this.#trustsSnapshots || this.#snapshots.size === 0) return undefined;
    let place: Place | undefined = to;
    while (place && !this.#snapshots.has(place)) place = place.parent;
    return place;
  }

  async #replay(to: Place): Promise<boolean> {
    const { session, place: from } = this;
    for (const place of [from, ...pathBetween(from, to)]) {
      session.place = place;
      if (place !== from)
        await session.play(
          place.actions,
          place === to && this.returning.phase === "return" ? { ...this.returning, surveys: true } : this.returning,
        );
      if (this.#landmarks.get(place)?.(session.turn) === false) return false;
    }
    await this.keepSnapshot();
    return true;
  }
}
