import type { Capability, FunctionInfo, Input } from "../protocol/messages.ts";
import type { InputKind, Point } from "./actions.ts";
import type { Gesture } from "./gestures.ts";
import type { Json, JsonObject } from "./json.ts";
import type { Metrics } from "./metrics.ts";
import type { Monitor } from "./monitor.ts";
import type { Op } from "./op.ts";
import type { CodeCoverage, Survey } from "./survey.ts";

export type { Input };
export type FlayerFunction = FunctionInfo;

export interface Frame {
  base64: string;
  mediaType: "image/jpeg" | "image/png";
  width: number;
  height: number;
}

/** Eyes and hands. */
export interface Device {
  readonly inputs: readonly InputKind[];
  readonly hasScreen: boolean;
  /** The size of every frame, for devices where it is fixed. */
  readonly size?: { width: number; height: number };
  /** Shows every input sent before the last advance of the clock. Undefined if there is no picture just now. */
  capture(op: Op): Promise<Frame | undefined>;
  send(input: Input, op: Op): Promise<void>;
  /** On the real clock: the keys that go down next must not stay down much longer than this, however busy the host is. */
  limitHold?(ms: number, op: Op): Promise<void>;
  /** Since the last call. Asked only on the real clock. */
  metrics?(op: Op): Promise<Metrics | undefined>;
  /** What a person has done in the window since the last call. */
  gestures?(op: Op): Promise<Gesture[]>;
  /** `brief`: the picture may be left as it was last seen, if no control depends on it. */
  survey?(op: Op, brief?: boolean): Promise<Survey>;
  /** The label of the control at a point, or of the focused one. For devices that can tell. */
  labelAt?(point: Point | "focus", op: Op): Promise<string | undefined>;
}

export type Seen = "all" | "last" | "none";
/** Which canvases may be left with a stale picture: `any`, or those that draw all the time and so soon mend it. */
export type Sketch = "any" | "steady";

export type Awaiting = "answer" | "interactive";

export interface GameClock {
  /** A held clock stands still between advances. Otherwise game time is wall time. */
  readonly held: boolean;
  nowMs(): number;
  /** Lets at least `ms` of game time pass, and at least one frame. `seen` says which of the frames must be drawn. */
  advance(ms: number, op: Op, seen: Seen): Promise<void>;
  /** As `advance`, on a held clock that can watch the game: it stops a frame after what is awaited seems to have come. */
  advanceUntil?(awaited: Awaiting, mostMs: number, op: Op, seen: Seen): Promise<void>;
  /** From now on unseen frames need not be drawn at all. The survey says when the picture is stale. */
  allowSketch?(sketch: Sketch | undefined): void;
  /** How long until the timers that actions have set, and that fire once, have all fired. */
  pendingMs?(op: Op): Promise<number>;
  /** The state of the randomness that the device gives the game, after setting it if one is given. */
  randomState?(set: number | undefined, op: Op): Promise<number>;
}

export type Outcome =
  | { status: "done"; value?: Json }
  /** The player's mistake. */
  | { status: "refused"; message: string; byGame?: true }
  /** The game's fault. */
  | { status: "threw"; message: string; stack?: string }
  /** The link dropped before the answer came. The call is never sent again. */
  | { status: "unknown" };

export interface GameLink {
  readonly connected: boolean;
  /** Counts connections: a page that reloads makes a new one. */
  readonly generation: number;
  can(capability: Capability): boolean;
  functions(): readonly FlayerFunction[];
  /** Checks the arguments against the function's schema before anything is sent. */
  call(name: string, args: JsonObject): Promise<Outcome>;
  request(method: Exclude<Capability, "ping"> | "restore", params: object): Promise<Outcome>;
  /** Settles once the game has had the chance to answer all that was sent before. */
  caughtUp(): Promise<unknown>;
  whenConnected(): Promise<void>;
}

/** One start of one build. */
export interface Game {
  readonly device: Device;
  readonly clock: GameClock;
  readonly link: GameLink;
  /** Whether the game is known to be dialling, or about to. */
  expectsLink(): boolean;
  /** A stack in terms of the game's sources. Throws `SetupError` if the error is a bridge's own. */
  explainStack(message: string, stack: string): Promise<string>;
  /** Ends the game and all that was started for it. */
  stop(): Promise<void>;
}

export interface Start {
  seed: number;
  monitor: Monitor;
  /** Run on the real clock, whatever the target says. */
  realClock?: boolean;
  /** Where to note which of the game's functions run, on a device that can tell. */
  coverage?: CodeCoverage;
}

export interface Launcher {
  /** A held clock is ours and not the game's own, and `realClock` turns it off. */
  readonly hasVirtualClock: boolean;
  /** False for a game started by hand. */
  readonly canRestart: boolean;
  readonly connectTimeoutMs: number;
  /** What to try when the game does not connect. */
  readonly connectAdvice: string;
  start(start: Start, op: Op): Promise<Game>;
  /** Others whose games may run beside this one's, since they can share nothing. The same ones each time. */
  siblings?(): Promise<Launcher[]>;
}
