/** Runs in every frame of the game, before the game's own scripts. */
import { AGENT_KEY, type GameWindow, type PageAgent, type PageConfig } from "./agent-api.ts";
import { canvasPicture, watchCanvases } from "./canvas-picture.ts";
import { watchCanvasText } from "./canvas-text.ts";
import { labelAt } from "./controls.ts";
import { catchUp } from "./deferred-drawing.ts";
import { takeMetrics } from "./frame-meter.ts";
import { installGamepad, setGamepad } from "./gamepad.ts";
import { takeGestures } from "./input-tape.ts";
import { limitHold, releaseLateKeys, watchKeys } from "./late-keys.ts";
import { glance, needsGlance } from "./layers.ts";
import { watchListeners } from "./listeners.ts";
import { realFrame, realTimeout } from "./natives.ts";
import { isPhaser, redrawPhaser, watchForPhaser } from "./phaser.ts";
import { SDK_KEY, watchLink } from "./readiness.ts";
import { watchSideEffects } from "./side-effects.ts";
import { allowSketching } from "./sketching.ts";
import { watchSprites } from "./sprites.ts";
import { muteHotReload, stayOnHosts } from "./stay-put.ts";
import { survey } from "./survey.ts";
import { pause } from "./tasks.ts";
import { skipUnseenDrawing } from "./unseen-frames.ts";
import { START_DATE_MS, VirtualClock } from "./virtual-clock.ts";

interface Installed extends PageAgent {
  clock: VirtualClock | undefined;
  random(): number;
  /** Every frame is watched by the top one, which surveys them all. */
  watch(win: GameWindow): void;
}

interface Carried {
  startId: string;
  dateMs: number;
  randomState: number;
  loads: number;
}

/** A hidden tab has no frames. */
const FRAME_WAIT_MS = 200;
const agentKey = Symbol.for(AGENT_KEY);
const globalsOf = (win: unknown): Record<symbol, unknown> => win as Record<symbol, unknown>;

export function install(config: PageConfig): void {
  if (window === top && location.protocol === "about:") return;
  let agent: Installed | undefined;
  try {
    agent = window === top ? createAgent(config) : (globalsOf(top)[agentKey] as Installed | undefined);
  } catch {
    // A frame from another origin is not the game: it keeps its own clock, and does not get the secret.
  }
  if (!agent) return;
  const sdk = { registrations: [], options: {}, watched: true };
  Object.defineProperties(window, {
    [agentKey]: { value: agent },
    [SDK_KEY]: { value: sdk, writable: true },
    PLAYPROOF_URL: { value: config.linkUrl, writable: true, configurable: true },
    PLAYPROOF_SEED: { value: config.seed, writable: true, configurable: true },
  });
  Math.random = agent.random;
  allowSketching(window);
  agent.clock?.install(window);
  agent.watch(window);
  if (config.mayHotReload) muteHotReload();
  if (window === top) {
    installGamepad();
    stayOnHosts(config.hosts);
  } else navigator.getGamepads = () => (top as Window).navigator.getGamepads();
}

function createAgent({ startId, seed, virtualClock, linkUrl }: PageConfig): Installed {
  // Time and randomness go on across a reload. The game never sees the note that carries them.
  const note: Carried | null = JSON.parse(sessionStorage.getItem(AGENT_KEY) ?? "null");
  const carried = note?.startId === startId ? note : undefined;
  sessionStorage.removeItem(AGENT_KEY);
  if (!carried) {
    sessionStorage.clear();
    window.name = "";
  }
  let state = carried?.randomState ?? seed;
  const loads = (carried?.loads ?? 0) + 1;
  const clock = virtualClock ? new VirtualClock(carried?.dateMs ?? START_DATE_MS, glance) : undefined;
  let screenshotDrawn: Promise<unknown> | undefined;
  if (!clock) releaseLateKeys();
  addEventListener("pagehide", () => {
    sessionStorage.setItem(AGENT_KEY, JSON.stringify({ startId, dateMs: clock?.dateMs(), randomState: state, loads }));
  });
  return {
    clock,
    // Phaser can be made to draw when a picture is wanted.
    advance: async (stride) =>
      clock?.advance(
        isPhaser() ? { ...stride, seen: "none", sketch: undefined, isBlind: stride.sketch !== undefined } : stride,
      ) ?? {
        frames: stride.frames,
        loading: false,
      },
    release() {
      if (clock?.isHeld) releaseLateKeys();
      void clock?.release();
    },
    realFrame,
    setGamepad,
    limitHold,
    takeMetrics,
    takeGestures,
    watch(win) {
      for (const watch of [
        // Before `watchListeners`, which would take its listeners for the game's.
        watchKeys,
        watchCanvases,
        watchListeners,
        watchCanvasText,
        watchSprites,
        watchForPhaser,
        watchSideEffects,
        skipUnseenDrawing,
      ])
        watch(win);
      watchLink(win, linkUrl);
    },
    canvasPicture(quality) {
      if (clock?.leftUndrawn) redrawPhaser();
      const picture = canvasPicture(quality, catchUp());
      screenshotDrawn = picture
        ? undefined
        : Promise.race([realFrame().then(pause), new Promise((resolve) => realTimeout(resolve, FRAME_WAIT_MS))]);
      return picture;
    },
    pendingMs: () => clock?.pendingMs ?? 0,
    async survey(brief) {
      // It would hold up a screenshot's frame, and costs nothing while the browser encodes that.
      await screenshotDrawn;
      catchUp();
      if (!clock?.isHeld && needsGlance()) await realFrame().then(glance);
      return { ...survey(clock?.isBusy ?? true, brief), loads };
    },
    labelAt,
    randomState(next = state) {
      state = next;
      return state;
    },
    /** A Weyl sequence through a 32-bit mixer: all of its state is one number, which a snapshot can hold. */
    random() {
      state = (state + 0x9e3779b9) | 0;
      let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
      mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
      return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
    },
  };
}
