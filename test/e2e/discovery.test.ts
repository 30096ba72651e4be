import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playproof, run, writeFiles } from "../support/cli.ts";
import { BUY_SWORD, nodeProject, shop, webProject } from "../support/games.ts";
import { mockModel, tool } from "../support/servers.ts";

const discovery = (turns, more = {}) => ({ explore: { type: "discovery", budget: { turns }, ...more } });
const FAST = { environment_timing: "0ms" };
const HOOKS =
  "reset: () => { game = fresh(); }, snapshot: () => structuredClone(game), restore: (saved) => { game = saved; }";

/** A tower of floors. Each of `faults` is code that runs when the hero prays. */
const tower = (faults, hooks = HOOKS) => `
const fresh = () => ({ floor: 0, lamp: false, gold: 5 });
let game = fresh();
expose("game_state", () => ({ ...game, _hint_key: game.stuck ? "pit" : "tower" }));
const act = (name, run) => expose(name, () => { if (!game.stuck) return run(); });
act("up", () => { game.floor = Math.min(20, game.floor + 1); });
act("down", () => { game.floor = Math.max(0, game.floor - 1); });
act("lamp", () => { game.lamp = !game.lamp; });
act("pray", () => { ${faults} });
expose("never", () => { throw new Refusal("Not now"); });
connect({ advance() {}, ${hooks} });`;

const summaryOf = ({ findings }) =>
  Object.fromEntries(findings.map(({ kind, status, repro }) => [kind, [status, repro.actions]]));

test("finds faults of each kind, goes on after them, and hands over the shortest way to each", async () => {
  const faults = `
    if (game.floor === 16 && game.lamp) throw new TypeError("altar is null");
    if (game.floor === 2) process.exit(9);
    if (game.floor === 3) game.gold = -1;
    if (game.floor === 4) game.where = "x: " + NaN;
    if (game.floor === 5) game.stuck = true;
    if (game.floor === 6) game._can_interact = false;`;
  const tests = discovery(3000, { always: ["state.gold >= 0"] });
  const folder = nodeProject(tower(faults), { tests, target: { ready_timeout: "300ms" } });
  const { first, code } = await run(folder);
  expect([code, first.verdict]).toEqual([1, "failed"]);
  expect(summaryOf(first)).toEqual({
    exception: ["confirmed", 18],
    crash: ["confirmed", 3],
    invariant: ["confirmed", 4],
    bad_number: ["confirmed", 5],
    dead_end: ["suspected", 6],
    stall: ["confirmed", 7],
  });
  expect(first.findings.find(({ kind }) => kind === "crash").repro.steps).toEqual([
    "Start the game",
    "Call up, 2 times",
    "Call pray",
  ]);
  for (const { kind, repro } of first.findings)
    expect([kind, (await playproof(folder, ["replay", repro.file])).code]).toEqual([kind, 1]);
});

test("gathers, crafts and travels its way to a fault behind three conditions", async () => {
  const game = `const fresh = () => ({ at: "camp", wood: 0, tools: [] });
    let game = fresh();
    const ROADS = { camp: ["forest", "shore"], forest: ["camp"], shore: ["camp", "island"], island: ["shore"] };
    const COSTS = { axe: 3, boat: 14 };
    const refuse = (why) => { throw new Refusal(why); };
    const one = (name) => ({ parameters: { [name]: { type: "string" } } });
    expose("game_state", () => ({ ...game, _hint_key: game.at, places: ROADS[game.at], recipes: Object.keys(COSTS) }));
    expose("travel", ({ place }) => {
      if (!ROADS[game.at].includes(place)) refuse("No road");
      game.at = place !== "island" || game.tools.includes("boat") ? place : refuse("You need a boat");
    }, one("place"));
    expose("chop", () => {
      if (game.at === "island") throw new TypeError("palm is undefined");
      game.wood += game.at !== "forest" ? refuse("No trees") : game.tools.includes("axe") ? 4 : 1;
    });
    expose("craft", ({ recipe }) => {
      if (game.at !== "camp" || !COSTS[recipe] || game.tools.includes(recipe)) refuse("Cannot");
      if (game.wood < COSTS[recipe]) refuse("Not enough wood");
      game.wood -= COSTS[recipe];
      game.tools.push(recipe);
    }, one("recipe"));
    connect({ advance() {}, ${HOOKS} });`;
  const budget = { turns: 1200, confirm: "3s" };
  const { first } = await run(nodeProject(game, { agent: FAST, tests: { explore: { type: "discovery", budget } } }));
  expect(first.findings.map(({ title }) => title)).toEqual(["TypeError: palm is undefined"]);
});

test("takes a find back to the lock whose refusal named it, and drains a number to its end", async () => {
  const game = `const fresh = () => ({ room: 6, hp: 30, bag: [] });
    let game = fresh();
    const refuse = (why) => { throw new Refusal(why); };
    expose("game_state", () => ({ ...game, _hint_key: "room " + game.room }));
    expose("west", () => { game.room = Math.max(0, game.room - 1); });
    expose("east", () => { game.room = Math.min(24, game.room + 1); });
    expose("bleed", () => { if (--game.hp === 0) throw new TypeError("grave is null"); });
    expose("use", () => {
      if (game.room === 24) game.bag = ["key"];
      else if (game.room > 0) refuse("Nothing here");
      else if (game.bag.length === 0) refuse("The gate needs a key");
      else throw new TypeError("garden is null");
    });
    connect({ advance() {}, ${HOOKS} });`;
  const { first } = await run(nodeProject(game, { tests: discovery(260) }));
  expect(first.findings.map(({ title, repro }) => [title, repro.actions]).sort()).toEqual([
    ["TypeError: garden is null", 44],
    ["TypeError: grave is null", 30],
  ]);
});

test("a clean game passes with its coverage, and one seed gives one search", async () => {
  const agent = { hints: [{ pattern: "^roof", hint: "Jump" }] };
  const project = nodeProject(tower(""), { agent, tests: discovery(400) });
  const [one, two] = [await run(project), await run(project)];
  expect(one.first).toMatchObject({
    verdict: "passed",
    findings: [],
    coverage: { hint_keys: { reached: ["tower"], never: ["^roof"] }, functions: { never: ["never"] } },
  });
  const actionsOf = async ({ turns }) => (await turns()).map(({ actions }) => actions[0]?.action);
  expect(await actionsOf(two)).toEqual(await actionsOf(one));
});

test("an ending is no dead end, and a first screen that nothing gets past blocks the test", async () => {
  const ended = await run(
    nodeProject(tower("if (game.floor === 2) Object.assign(game, { stuck: true, game_over: true });"), {
      tests: discovery(600),
    }),
  );
  expect([ended.first.verdict, ended.first.findings]).toEqual(["passed", []]);
  const locked =
    'let ticks = 0; expose("game_state", () => ({ ticks: ticks++ })); expose("knock", () => {}); connect({ advance() {} });';
  const { first, code } = await run(nodeProject(locked, { tests: discovery(100) }));
  expect([code, first.reason]).toEqual([2, expect.stringContaining("never got past its first screen")]);
});

test("a fault that does not recur fails the run, and stays suspected", async () => {
  const once =
    'const fs = process.getBuiltinModule("fs"); if (!fs.existsSync("seen")) { fs.writeFileSync("seen", ""); throw new Error("once"); }';
  const { first } = await run(nodeProject(tower(once), { tests: discovery(100) }));
  expect(first).toMatchObject({ verdict: "failed", findings: [{ status: "suspected", replays: 3, recurred: 0 }] });
});

test("a hang is given up early, and reported once a replay has waited out its limit", async () => {
  const tests = { explore: { type: "discovery", budget: { time: "25s", turns: 150 } } };
  const { first } = await run(
    nodeProject(tower("while (game.floor === 1);"), { tests, target: { call_timeout: "6s" } }),
  );
  expect([first.verdict, summaryOf(first)]).toEqual(["failed", { hang: ["confirmed", 2] }]);
});

test("a turn that is only slow does not hide a hang further on", async () => {
  const game = `const game = { floor: 0 };
    expose("game_state", () => game);
    expose("load", () => { for (const end = Date.now() + 4500; game.floor === 0 && Date.now() < end; ); });
    expose("climb", () => { while (game.floor === 3); game.floor++; });
    connect({ advance() {} });`;
  const tests = { explore: { type: "discovery", budget: { time: "40s", turns: 25 } } };
  const { first } = await run(nodeProject(game, { tests, target: { call_timeout: "6s" } }));
  expect([first.verdict, summaryOf(first)]).toEqual(["failed", { hang: ["confirmed", 4] }]);
});

test("replay says whether a bug recurs, is fixed or cannot be told, and save-test keeps it fixed", async () => {
  const buggy = tower('if (game.floor === 3) throw new Error("bad altar");');
  const project = nodeProject(buggy, { tests: discovery(400) });
  const [first, second] = [(await run(project)).first, (await run(project, ["--seed", "2"])).first];
  const { file } = first.findings[0].repro;
  const { bugs } = JSON.parse((await playproof(project, ["bugs", "--json"])).stdout);
  expect(bugs).toMatchObject([{ title: "Error: bad altar", runs: [first.id, second.id] }]);
  const saved = /Wrote (.*\.yaml)/.exec((await playproof(project, ["save-test", file])).stdout)[1];
  const source = readFileSync(join(project, "game.mjs"), "utf8");
  const codesWith = async (game) => {
    writeFiles(project, { "game.mjs": game });
    return [(await playproof(join(project, ".."), ["replay", file])).code, (await run(project, [saved])).code];
  };
  expect(await codesWith(source)).toEqual([1, 1]);
  expect(await codesWith(source.replace("game.floor === 3", "false"))).toEqual([0, 0]);
  expect(await codesWith(source.replace('act("up"', 'act("climb"'))).toEqual([2, 2]);
});

test("a failed check is confirmed, and its reproduction judges the check again", async () => {
  const project = nodeProject(shop(35), { tests: { sword: [BUY_SWORD] } });
  const [finding] = (await run(project)).first.findings;
  expect(finding).toMatchObject({ kind: "check", status: "confirmed", repro: { actions: 1 } });
  expect((await playproof(project, ["replay", finding.repro.file])).code).toBe(1);
  writeFiles(project, { "game.mjs": readFileSync(join(project, "game.mjs"), "utf8").replace("35", "30") });
  expect((await playproof(project, ["replay", finding.repro.file])).code).toBe(0);
});

test("a model leads toward the scope, and the explorer fans out from where it got", async () => {
  const game = `const fresh = () => ({ room: "gate" }); let game = fresh();
    expose("game_state", () => game);
    expose("say", ({ word }) => { if (word === "mellon") game.room = "mine"; }, { parameters: { word: { type: "string" } } });
    expose("leave", () => { game.room = "gate"; });
    expose("dig", () => { if (game.room === "mine") throw new Error("too deep"); });
    connect({ advance() {}, ${HOOKS} });`;
  const { config, requests } = await mockModel([
    [tool("say", { word: "mellon" })],
    [tool("finish_step", { summary: "Inside" })],
  ]);
  const { first } = await run(
    nodeProject(game, { project: { model: config }, tests: discovery(60, { scope: "The mines" }) }),
  );
  expect(requests[0].raw).toContain("Scope: The mines");
  expect(first).toMatchObject({
    model_calls: 2,
    findings: [{ title: "Error: too deep", status: "confirmed", repro: { actions: 2 } }],
  });
});

test("a long search is thinned in the log, and its report is one file", async () => {
  const game = `let n = 0; const filler = "x".repeat(40000);
    expose("game_state", () => ({ n, filler })); expose("add", () => { n++; }); connect({ advance() {}, snapshot: () => n, restore(saved) { n = saved; } });`;
  const project = nodeProject(game, { agent: FAST, tests: discovery(2000) });
  const { first } = await run(project);
  expect(first.turns).toBeGreaterThanOrEqual(2000);
  expect(statSync(join(project, ".playproof/runs.db")).size).toBeLessThan(40e6);
  expect((await playproof(project, ["report", "last", "--out", "out/run.html"])).code).toBe(0);
  expect(existsSync(join(project, "out/run.html"))).toBe(true);
});

test("a hang that begins as the budget ends is not lost, and a Quit function does not end the search", async () => {
  const late = await run(
    nodeProject(tower("for (;;);"), {
      tests: { explore: { type: "discovery", budget: { time: "3s" } } },
      target: { call_timeout: "6s" },
    }),
  );
  expect(late.first.verdict).not.toBe("passed");
  const quits = await run(nodeProject(tower("process.exit(0);"), { tests: discovery(100) }));
  expect([quits.first.verdict, quits.first.findings]).toEqual(["passed", []]);
});

test("replay is not fooled by a renamed function or field, and takes a refusal of the last action for a fix", async () => {
  const faults =
    'if (game.floor === 1) (function kneel() { throw new Error("no mat"); })(); if (game.floor === 2) game.gold = -1;';
  const project = nodeProject(tower(faults), { tests: discovery(800, { always: ["state.gold >= 0"] }) });
  const files = Object.fromEntries((await run(project)).first.findings.map(({ kind, repro }) => [kind, repro.file]));
  expect(Object.keys(files).sort()).toEqual(["exception", "invariant"]);
  const source = readFileSync(join(project, "game.mjs"), "utf8");
  const codeWith = async (kind, from, to) => {
    writeFiles(project, { "game.mjs": source.replaceAll(from, to) });
    return (await playproof(project, ["replay", files[kind]])).code;
  };
  expect(await codeWith("exception", "kneel", "k")).toBe(1);
  expect(await codeWith("invariant", "gold", "coins")).toBe(2);
  expect(await codeWith("invariant", "game.gold = -1", 'throw new Refusal("Too poor")')).toBe(0);
});

test("a search that leaves frames undrawn still sees a canvas go blank, and keeps no stale picture", async () => {
  const page = `<canvas width=400 height=300></canvas><script>
    const pen = document.querySelector("canvas").getContext("2d");
    var state = { step: 0, ...Object.fromEntries([..."abcdefghijkl"].map((name) => [name, name])) };
    const paint = (colour) => requestAnimationFrame(() => {
      pen.fillStyle = "#000";
      pen.fillRect(0, 0, 400, 300);
      pen.fillStyle = colour;
      if (state.step < 12) pen.fillRect(0, 0, 200, 300);
    });
    paint("#00f");
    onkeydown = ({ key }) => {
      if (key !== "x") return;
      paint(++state.step === 8 ? "#f00" : "#00f");
      if (state.step === 8) console.error("Red alert");
    };</script>`;
  const agent = { keymap: { x: "go on" } };
  const { first, events } = await run(
    webProject(page, { agent, tests: discovery(0, { budget: { turns: 300, confirm: "1s" } }) }),
  );
  expect(first.findings.map(({ title }) => title)).toEqual(
    expect.arrayContaining(["Logged error: Red alert", "The screen stays blank"]),
  );
  const alert = (await events()).find(({ finding }) => finding?.title === "Logged error: Red alert");
  expect(alert.frame).toBeUndefined();
});
