/** How many planted bugs Playproof finds, beside gremlins.js and a tuned monkey, on the same builds in the same time. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bench, inFolder, prepare } from "../support.mjs";
import { buildGame, GAMES } from "./games.mjs";
import { playWithPlayproof, runCli } from "./playproof.mjs";
import { lineOf, score, tableOf } from "./score.mjs";

// Loaded on demand: the held-out set stays unread until it is asked for, and the baselines need `prepare` first.
const PLANTED = ["tuning-1", "tuning-2", "tuning-3", "tuning-4", "held-out"];
const SETS = {
  ...Object.fromEntries(PLANTED.map((name) => [name, async () => (await import(`./${name}.mjs`)).bugs])),
  clean: async () => ({}),
};
const TOOLS = {
  playproof: playWithPlayproof,
  gremlins: async (job) => (await import("./gremlins.mjs")).playWithGremlins(job),
  monkey: async (job) => (await import("./monkey.mjs")).playWithMonkey(job),
};

const options = {
  set: { type: "string", default: "held-out" },
  games: { type: "string", default: "all" },
  tools: { type: "string", default: "all" },
  seeds: { type: "string", default: "1,2,3,4,5" },
  time: { type: "string", default: "60" },
  confirm: { type: "string", default: "120" },
  jobs: { type: "string", default: "1" },
  replays: { type: "string", default: "0" },
  keep: { type: "string" },
  cli: { type: "string" },
};
const { values } = parseArgs({ options });

function namesIn(option, known) {
  const all = Object.keys(known);
  const names = values[option] === "all" ? all : [...new Set(values[option].split(","))];
  if (names.some((name) => !all.includes(name))) throw new Error(`--${option} takes all, or some of ${all.join(",")}`);
  return names;
}

function count(option, least, text = values[option]) {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new Error(`--${option} takes whole numbers from ${least}`);
  return Number(text);
}

const sets = namesIn("set", SETS);
const games = namesIn("games", GAMES);
const tools = namesIn("tools", TOOLS);
const seeds = [...new Set(values.seeds.split(",").map((seed) => count("seeds", 0, seed)))];
const workers = count("jobs", 1);
const limits = { time: count("time", 1), confirm: count("confirm", 0), replays: count("replays", 0) };
const cli = resolve(values.cli ?? join(bench, "../dist/cli.js"));

async function findBrowser() {
  if (!values.cli) return prepare();
  const { code, stdout, stderr } = await runCli(cli, bench, ["install-browser"]);
  if (code !== 0) throw new Error(stderr);
  return stdout.trim().replace("Browser: ", "");
}

/** Makes every build first, so that a patch that no longer applies stops the benchmark at once. */
async function plan(home) {
  const jobs = [];
  for (const set of sets) {
    const planted = await SETS[set]();
    for (const name of games) {
      const shared = {
        set,
        name,
        game: GAMES[name],
        bugs: planted[name] ?? [],
        build: join(home, "builds", set, name),
      };
      await buildGame(shared.game, shared.bugs, shared.build);
      for (const tool of tools)
        for (const seed of seeds)
          jobs.push({ ...shared, tool, seed, folder: join(home, "runs", `${set}-${name}-${tool}-${seed}`) });
    }
  }
  return jobs;
}

/** A run that breaks has found nothing, and fails the benchmark. */
async function play(job) {
  const result = await TOOLS[job.tool](job).catch((error) => ({ findings: [], turns: 0, trouble: error.message }));
  if (result.trouble) process.exitCode = 1;
  const run = { ...job, ...result, ...score(job.bugs, result.findings) };
  console.log(lineOf(run));
  return run;
}

async function measure(home) {
  const browser = await findBrowser();
  const queue = (await plan(home)).entries();
  const runs = [];
  const work = async () => {
    for (const [at, job] of queue) runs[at] = await play({ ...job, ...limits, cli, browser });
  };
  await Promise.all(Array.from({ length: workers }, work));
  console.table(tableOf(runs));
}

await (values.keep ? measure(resolve(values.keep)) : inFolder({}, measure));
