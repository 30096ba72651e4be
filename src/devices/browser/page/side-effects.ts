import type { GameWindow } from "./agent-api.ts";
import { observe } from "./natives.ts";

/** What a game has done that a look at its screen may not show. */
export const sideEffects = { count: 0, usesRealTime: false };

export function watchSideEffects(win: GameWindow): void {
  const count = (): void => void sideEffects.count++;
  const acts: [object | undefined, ...string[]][] = [
    [win, "fetch", "open", "alert", "confirm", "prompt", "print", "scrollTo"],
    [win.XMLHttpRequest.prototype, "send"],
    [win.Storage.prototype, "setItem", "removeItem", "clear"],
    [win.IDBDatabase.prototype, "transaction"],
    [win.HTMLMediaElement.prototype, "play", "pause"],
    [win.AudioScheduledSourceNode?.prototype, "start", "stop"],
    [win.AudioBufferSourceNode?.prototype, "start"],
    [win.AudioContext?.prototype, "suspend"],
    [win.Element.prototype, "requestFullscreen", "requestPointerLock", "scrollIntoView"],
    [win.HTMLElement.prototype, "click"],
    [win.Clipboard?.prototype, "writeText"],
  ];
  for (const [owner, ...names] of acts) for (const name of names) observe(owner, name, count);
  new win.MutationObserver(count).observe(win.document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  for (const type of ["volumechange", "submit", "invalid", "change"]) win.addEventListener(type, count, true);

  const timedByRealTime = (source: unknown): void => {
    sideEffects.usesRealTime ||= !(source instanceof win.HTMLAudioElement) || source.autoplay;
  };
  observe(win.Worker.prototype, "postMessage", timedByRealTime);
  observe(win.EventTarget.prototype, "addEventListener", (target, _result, [type]: [string]) => {
    if (type === "ended" || type === "timeupdate") timedByRealTime(type === "ended" && target);
  });
  const accessors = [
    [win.BaseAudioContext?.prototype, "currentTime", "get"],
    [win.HTMLMediaElement.prototype, "currentTime", "get"],
    [win.HTMLElement.prototype, "onended", "set"],
    [win.Worker.prototype, "onmessage", "set"],
  ] as const;
  for (const [owner, name, half] of accessors) {
    const accessor = owner && Object.getOwnPropertyDescriptor(owner, name);
    observe(accessor, half, timedByRealTime);
    if (accessor) Object.defineProperty(owner, name, accessor);
  }
}
