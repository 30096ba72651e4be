import { expect, test } from "vitest";
import { playproof, run, writeFiles } from "../support/cli.ts";
import { webProject } from "../support/games.ts";

/** A yard with a bag. `onEntry` runs when the hero steps on the cell at 2, 0, and `onUse` on Enter. */
const yard = (onEntry, onUse = "") => `<h1>Yard</h1><script>
  const state = { _hint_key: "yard", hero: { x: 0, y: 0 }, page: 0, slot: 0 };
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let isHeld = false;
  onkeydown = ({ key }) => {
    const { hero, _hint_key: screen } = state;
    if (key === "i") state._hint_key = screen === "bag" ? "yard" : "bag";
    if (key === "Enter") { ${onUse} }
    state.slot = state._hint_key === "bag" ? Math.min(2, state.slot + (key === "ArrowDown")) : 0;
    if (!STEPS[key] || screen === "bag" || isHeld) return;
    hero.x = Math.max(0, Math.min(3, hero.x + STEPS[key][0]));
    hero.y = Math.max(0, Math.min(2, hero.y + STEPS[key][1]));
    if (hero.x === 2 && hero.y === 0) { ${onEntry} }
  };
</script>`;

const explore = async (html) => {
  const folder = webProject(html, { tests: { explore: { type: "discovery", budget: { turns: 400 } } } });
  return { folder, ...(await run(folder)).first };
};

test("a player who can open the bag but no longer walk is a dead end, until that is mended", async () => {
  const { folder, findings } = await explore(yard("isHeld = true;"));
  expect(findings.map(({ title, repro }) => [title, repro.steps.slice(1)])).toEqual([
    ['Dead end at "yard": the player can no longer move, and the game has not ended', ["Press ArrowRight, 2 times"]],
  ]);
  const replay = async () => (await playproof(folder, ["replay", findings[0].repro.file])).code;
  expect(await replay()).toBe(1);
  writeFiles(folder, { "game/index.html": yard("isHeld = true; state.camera = { x: 9, y: 9 };") });
  expect(await replay()).toBe(2);
  writeFiles(folder, { "game/index.html": yard("") });
  expect(await replay()).toBe(0);
});

test.each([
  ["a dialog of several pages", "isHeld = true; state.page = 3;", "if (isHeld) isHeld = --state.page > 0;"],
  [
    "a snare that the last tool in the bag cuts",
    "isHeld = true; state.page = 1;",
    "if (state.slot === 2) { isHeld = false; state.page = 0; }",
  ],
  [
    "a stun that wears off",
    "isHeld = true; state.page = 1; setTimeout(() => { isHeld = false; state.page = 0; }, 3000);",
    "",
  ],
])("%s is no dead end", async (_, onEntry, onUse) => {
  const { verdict, findings } = await explore(yard(onEntry, onUse));
  expect([verdict, findings]).toEqual(["passed", []]);
});
