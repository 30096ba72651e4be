import { expect, test } from "vitest";
import { moveOf } from "./move.ts";
import { Pauses } from "./pauses.ts";

/** Plays a game in which p pauses, Space starts again after a death, and each turn brings a new look. */
function keysAskedFor(opening: string[], turns: number): string[] {
  const pauses = new Pauses();
  const asked: string[] = [];
  let [isPaused, isDead, wasMoving] = [false, false, true];
  for (let turn = 0; turn < turns; turn++) {
    const given = opening[turn];
    const own = given ? undefined : pauses.next();
    const move = own ?? (given && given !== "wait" ? moveOf({ press: given.replace("fatal ", "") }, 1) : undefined);
    const key = move && "press" in move.action ? move.action.press : undefined;
    if (own && key) asked.push(key);
    isDead = given === "fatal Space" || (isDead && key !== "Space");
    if (key === "p") isPaused = !isPaused;
    const isMoving = !isPaused && !isDead;
    const survey = { sprites: [{ id: "hero", look: String(turn), x: 0, y: 0 }] };
    pauses.see(survey as never, move ?? moveOf({ wait: "1s" }, 1), { wasMoving, isMoving });
    wasMoving = isMoving;
  }
  return asked;
}

test("a key that has stopped the game is pressed again, and then in pairs", () => {
  expect(keysAskedFor(["p"], 10)).toEqual(Array(5).fill("p"));
});

test("a key that only restarts after a death is given up", () => {
  expect(keysAskedFor(["fatal Space", "Space"], 200)).toEqual(Array(5).fill("Space"));
});
