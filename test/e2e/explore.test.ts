import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, playproof, run, writeFiles } from "../support/cli.ts";
import { script, webProject } from "../support/games.ts";

/** Budgets are in turns, so that a busy machine explores as far as any. */
async function discover(page, turns, more = {}) {
  const tests = { explore: { type: "discovery", budget: { turns } } };
  return run(webProject(page, { target: { bridge: undefined }, agent: { recording: false }, tests, ...more }));
}

const titlesOf = ({ findings }) => findings.map(({ kind, status, title }) => `${kind}, ${status}: ${title}`).sort();

const CLICKER = `<p id="score">Coins: 0</p><button id="dig">Dig</button><button id="help">Help</button><button id="sell">Sell</button>
<button onclick="location.reload()">Reload</button><button onclick="confirm('Sure?') && window.open('about:blank')">Share</button>
<button disabled>Prestige</button><a href="http://example.invalid/">Studio</a><img id="icon" width="9" height="9">
<script>let coins = 0; const show = () => { score.textContent = "Coins: " + coins; };
dig.onclick = () => { coins++; show(); if (coins === 3) icon.src = ICON; };
sell.onclick = () => { if (coins >= 2) { coins -= PRICE; show(); } };
help.onclick = () => HELP;</script>`;

test("explore finds bugs in a page with no project, writes a report, and replays them", async () => {
  const page = CLICKER.replace("ICON", '""')
    .replace("PRICE", "2")
    .replace("HELP", '{ throw new Error("<i>no manual") }');
  const folder = folderWith({ "game/index.html": page });
  const { code, stdout } = await playproof(folder, ["explore", "game", "--time", "8s"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/exception, confirmed[\s\S]*2\. Click "Help" at/)]);
  const report = readFileSync(/Report: (.*)\n$/.exec(stdout)[1], "utf8");
  expect(report).toContain("&#60;i&#62;no manual");
  const file = /playproof replay (.*)/.exec(stdout)[1];
  expect((await playproof(folder, ["replay", file])).code).toBe(1);
  writeFiles(folder, { "game/index.html": page.replace("throw new", "new") });
  expect((await playproof(folder, ["replay", file])).code).toBe(0);
  writeFiles(folder, { "game/index.html": page.replace(">Help<", ">Shop<") });
  expect(await playproof(folder, ["replay", file])).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('"Help" was not there'),
  });
});

test("a dead button, a missing file and NaN on the screen are found, and a clean twin gives nothing", async () => {
  const buggy = await discover(
    CLICKER.replace("ICON", '"gem.png"').replace("PRICE", "undefined").replace("HELP", "{}"),
    100,
  );
  expect(titlesOf(buggy.first)).toEqual([
    'bad_number, confirmed: The screen shows "Coins: NaN"',
    'dead_control, suspected: The button "Help" does nothing',
    "visual, suspected: Missing asset: /gem.png was not found (404)",
  ]);
  expect(buggy.first.findings.map(({ repro }) => repro.actions).sort()).toEqual([1, 3, 3]);
  for (const { kind, repro } of buggy.first.findings)
    expect([kind, (await playproof(folderWith(), ["replay", repro.file])).code]).toEqual([kind, 1]);
  const clean = await discover(
    CLICKER.replace("ICON", '""').replace("PRICE", "2").replace("HELP", 'alert("Dig!")'),
    100,
  );
  expect([clean.first.verdict, clean.first.findings]).toEqual(["passed", []]);
});

test("a canvas game's keys, words and regions are found with no help", async () => {
  const page = `<canvas id="c" width="400" height="300"></canvas><script>
    let screen = "title", steps = 0; const pen = c.getContext("2d");
    c.onclick = ({ offsetX: x, offsetY: y }) => {
      if (screen === "title" && Math.hypot(x - 330, y - 256) < 14) screen = "play";
      else if (screen === "play" && x < 100 && y < 100) screen = "void";
    };
    onkeydown = ({ key }) => { if (screen === "play" && key === "j" && ++steps === 4) hero.jump(); };
    (function draw() {
      requestAnimationFrame(draw);
      pen.clearRect(0, 0, 400, 300); pen.textAlign = "center";
      if (screen !== "void") pen.fillText(screen === "title" ? "Go" : "Steps: " + steps, 330, 260);
    })();</script>`;
  const { first } = await discover(page, 300);
  expect(titlesOf(first)).toEqual(
    expect.arrayContaining([
      "exception, confirmed: ReferenceError: hero is not defined",
      "visual, suspected: The screen stays blank",
    ]),
  );
  expect(first.findings.find(({ kind }) => kind === "exception").repro.steps).toEqual([
    "Start the game",
    expect.stringContaining('"Go"'),
    "Press j, 4 times",
  ]);
});

const CAVE = `<canvas id="view" width="450" height="330"></canvas><script>
const ROCK = ["###############", "#.....#.......#", "#.###.#.#####.#", "#.#...#.....#.#", "#.#.#######.#.#", "#.#.........#.#",
  "#.###########.#", "#.....#.......#", "#.###.#.#####.#", "#...#...#.....#", "###############"];
const [pen, held, hero, key, chest] = [view.getContext("2d"), {}, { x: 225, y: 165 }, { x: 345, y: 105 }, { x: 105, y: 105 }];
const isFree = (x, y) => [-4, 4].every((a) => [-4, 4].every((b) => ROCK[Math.floor((y + b) / 30)][Math.floor((x + a) / 30)] === "."));
const isAt = ({ x, y }) => Math.hypot(x - hero.x, y - hero.y) < 20;
const draw = (colour, { x, y }, size = 12) => { pen.fillStyle = colour; pen.fillRect(x - size / 2, y - size / 2, size, size); };
let [frames, hasKey, paused] = [0, false, false];
onkeydown = onkeyup = ({ key, type }) => {
  held[key] = type === "keydown";
  if (key === "p" && held.p && !(paused = !paused)) console.error("No music to resume");
};
(function frame() {
  requestAnimationFrame(frame);
  const [dx, dy] = [!!held["ArrowRight"] - !!held["ArrowLeft"], !!held["ArrowDown"] - !!held["ArrowUp"]];
  if (!paused && ++frames && isFree(hero.x + 2 * dx, hero.y + 2 * dy)) [hero.x, hero.y] = [hero.x + 2 * dx, hero.y + 2 * dy];
  hasKey ||= isAt(key);
  pen.clearRect(0, 0, 450, 330);
  ROCK.forEach((row, y) => [...row].forEach((tile, x) => tile === "#" && draw("grey", { x: x * 30 + 15, y: y * 30 + 15 }, 30)));
  draw("purple", { x: 225 + 200 * Math.sin(frames / 150), y: 320 });
  draw(hasKey ? "brown" : "gold", hasKey ? chest : key, hasKey ? 16 : 8);
  draw("green", hero);
  if (hasKey && isAt(chest)) console.error("The chest has no loot table");
})();
</script>`;

test("an avatar is steered to a key, and to the chest that it brings out", async () => {
  const tests = { explore: { type: "discovery", budget: { turns: 400, confirm: "0ms" } } };
  const { first } = await discover(CAVE.replace('console.error("No music to resume")', ";"), 0, { tests });
  expect(titlesOf(first)).toEqual(["exception, suspected: Logged error: The chest has no loot table"]);
});

test("a key that stops a moving game is pressed again, and the play around it is cut out", async () => {
  const { first } = await discover(CAVE.replace("isAt(key)", "false"), 150);
  expect(first.findings.map(({ repro }) => repro.steps)).toEqual([["Start the game", "Press p, 2 times"]]);
});

test("a game is paused at a moment that lasts half a second", async () => {
  const page = CAVE.replace("isAt(key)", "false")
    .replace("!(paused = !paused)", "(paused = !paused) && isFlashing()")
    .replace("let [frames", "const isFlashing = () => frames >= 2400 && frames < 2430; let [frames")
    .replace('draw("purple"', 'draw(isFlashing() ? "white" : "purple"');
  const tests = { explore: { type: "discovery", budget: { turns: 400, confirm: "0ms" } } };
  const { first } = await discover(page, 0, { tests });
  expect(titlesOf(first)).toEqual(["exception, suspected: Logged error: No music to resume"]);
});

test("a dead button is found while earlier moves are still being animated", async () => {
  const page = `<style>@keyframes late { 0%, 99% { opacity: 0 } } p { animation: late 150ms }</style>
    <button>New game</button><div id="tiles"></div>
    <script>let moves = 0; onkeydown = () => { tiles.innerHTML = "<p>Tile " + ++moves; }; onkeydown();</script>`;
  expect(titlesOf((await discover(page, 200)).first)).toEqual([
    'dead_control, suspected: The button "New game" does nothing',
  ]);
});

/** Draws a dot in each frame. A key lets `later` run in one frame soon after, which a search would not draw. */
const drawing = (later) => `<p id="said">0</p><canvas id="view" width="200" height="200"></canvas><script>
const pen = view.getContext("2d"); let [frames, due] = [0, 0];
onkeydown = ({ key }) => { said.textContent++; if (key === "Enter" && frames > 200) due = frames + 2; };
(function frame() {
  requestAnimationFrame(frame);
  pen.clearRect(0, 0, 200, 200);
  pen.fillRect(frames++ % 100, 0, 1, 1);
  pen.fillRect(150, 150, 9, 9);
  if (frames === due) { ${later} }
})();</script>`;

test.each([
  ["pen.fill(null)", "CanvasFillRule"],
  ["requestAnimationFrame(pen.update)", "requestAnimationFrame"],
])("%s throws in a search, as it does for a player", async (later, words) => {
  const tests = { explore: { type: "discovery", budget: { turns: 150, confirm: "0ms" } } };
  const { first } = await discover(drawing(later), 0, { tests });
  expect([first.verdict, first.findings[0].title]).toEqual(["failed", expect.stringContaining(words)]);
});

test("a game that reads back a picture which the search left undrawn is not blamed for what it sees", async () => {
  const page = drawing('if (!pen.getImageData(151, 151, 1, 1).data[3]) throw new Error("No ground")');
  const { first } = await discover(page, 150);
  expect([first.verdict, first.findings]).toEqual(["passed", []]);
});

test("an idle game's hours are skipped", async () => {
  const page = `<p id="p"></p><button onclick="boost++">Boost</button><script>let boost = 0, ore = 0;
    setInterval(() => { p.textContent = "Ore " + ++ore + ", boost " + boost; if (ore === 280) throw new Error("mine is full"); }, 1000);</script>`;
  const [finding] = (
    await discover(page, 120, { tests: { explore: { type: "discovery", budget: { turns: 120, confirm: "25s" } } } })
  ).first.findings;
  expect(finding).toMatchObject({ title: "Error: mine is full", repro: { actions: 1 } });
});

test("a fault that only the virtual clock causes is not confirmed", async () => {
  const page =
    "<script>var state = {}; onkeydown = () => { if (new Date().getFullYear() === 2025) throw new Error('stale'); }</script>";
  const { first } = await run(webProject(page, { tests: { clock: script([{ press: "a" }]) } }));
  expect(first.findings).toMatchObject([
    { status: "suspected", recurred: 3, doubt: expect.stringContaining("real clock") },
  ]);
});

test("a check that fails only for want of real time is not confirmed by a hurried replay", async () => {
  const page = `<p>Oven</p><script>var state = { baked: false };
    const oven = new Worker(URL.createObjectURL(new Blob(["onmessage = () => setTimeout(() => postMessage(1), 5000)"])));
    oven.onmessage = () => { state.baked = true; }; onkeydown = () => oven.postMessage(1);</script>`;
  const bake = [{ do: "Bake", actions: [{ press: "a" }, { wait: "8s" }], checks: [{ expr: "state.baked" }] }];
  const { first } = await run(webProject(page, { agent: { recording: false }, tests: { bake } }));
  expect(first.findings).toMatchObject([{ kind: "check", status: "suspected" }]);
});

test.each([
  [["explore", "nowhere"], /no "nowhere"/],
  [["explore", ".", "--time", "60"], /--time: A duration needs a unit/],
  [["explore", ".", "--allow-host", "http://a.example/"], /--allow-host: Write a host alone/],
  [["replay", "index.html"], /index\.html:1: .*must be keys with values/],
])("playproof %j exits 2", async (args, message) => {
  expect(await playproof(folderWith({ "index.html": "Hello" }), args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
