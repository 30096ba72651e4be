import { expect, test } from "vitest";
import { playproof, run } from "../support/cli.ts";
import { webProject } from "../support/games.ts";

/** The verdict and the titles of a discovery with no SDK. */
async function explore(page, turns, confirm = "1m") {
  const tests = { explore: { type: "discovery", budget: { turns, confirm } } };
  const { first } = await run(webProject(page, { target: { bridge: undefined }, agent: { recording: false }, tests }));
  return { ...first, outcome: [first.verdict, ...first.findings.map(({ title }) => title)] };
}

test("a board whose piece only moves from cell to cell is played, and is no dead end", async () => {
  const page = `<p id="said">Ready</p><div id="board"></div><script>
    let at = -1;
    const draw = () => { board.innerHTML = Array.from({ length: 12 }, (_, cell) =>
      '<div style="float: left; width: 20px; height: 20px; background: ' + (cell === at ? "red" : "grey") + '"></div>').join(""); };
    const act = (code) => {
      said.textContent = "Go";
      if (code === "Arrow" + "Right") at++;
      if (at === 11) throw new RangeError("Off the board");
      draw();
    };
    onkeydown = (event) => act(event.code);
    draw();</script>`;
  expect((await explore(page, 400)).outcome).toEqual(["failed", "RangeError: Off the board"]);
});

const DRAGGING = `<p>Sort the cards</p><script>
  let held, from;
  for (const at of [0, 1, 2]) {
    const card = document.body.appendChild(document.createElement("div"));
    card.style = "position: absolute; top: 100px; width: 60px; height: 80px; background: teal; cursor: grab; left: " + at * 90 + "px";
  }
  addEventListener("mousedown", (event) => { held = event.target.style.cursor ? event.target : undefined; from = event.x; });
  addEventListener("mouseup", (event) => { if (held && event.x !== from && event.target !== held && event.target.style.cursor) DROP; });
</script>`;

test("pieces are dragged onto each other, and a game that takes nothing but drags is no dead end", async () => {
  const swap = "[held.style.left, event.target.style.left] = [event.target.style.left, held.style.left]";
  expect((await explore(DRAGGING.replace("DROP", swap), 120)).outcome).toEqual(["passed"]);
  const { findings } = await explore(DRAGGING.replace("DROP", "held.stack()"), 60);
  expect(findings).toMatchObject([{ title: "TypeError: held.stack is not a function", repro: { actions: 1 } }]);
});

/** A box that runs by itself, on a canvas that lies over a still one. `p` pauses it. */
const runner = (onPause) => `<canvas id="back" width="400" height="300" style="position: absolute"></canvas>
<canvas id="front" width="400" height="300" style="position: absolute"></canvas><script>
back.getContext("2d").fillRect(0, 200, 400, 100);
const pen = front.getContext("2d");
let [x, y, pauses, paused, running] = [0, 0, 0, false, true];
onkeydown = ({ key }) => {
  if (key === "p") { ${onPause} }
  if (key === "ArrowUp" && !paused) y = 120 - y;
};
(function frame() {
  if (!running) hero.fall();
  requestAnimationFrame(frame);
  if (!paused) x = (x + 2) % 360;
  pen.clearRect(0, 0, 400, 300);
  pen.fillRect(x, y, 60, 60);
  if (paused && pauses) pen.fillText(pauses > 1 ? "Paused" : "Paused: P resumes", 9, 290);
})();</script>`;

test("a game that is played on its second canvas is seen to go on", async () => {
  const { outcome, reason } = await explore(runner("paused = !paused"), 150);
  expect([outcome, Number(/(\d+) situations/.exec(reason)[1]) > 10]).toEqual([["passed"], true]);
});

test("a pause that cannot be left the second time is a dead end of three presses", async () => {
  const { findings } = await explore(runner("paused = pauses > 1 || !paused; pauses++"), 400);
  expect(findings).toMatchObject([{ kind: "dead_end", repro: { steps: ["Start the game", "Press p, 3 times"] } }]);
});

test("a loop that dies of an error is one finding, and no dead end too", async () => {
  expect((await explore(runner("running = false"), 400)).outcome).toEqual([
    "failed",
    "ReferenceError: hero is not defined",
  ]);
});

test("a dead end is found beside a timer and a form whose fields hide its members", async () => {
  const page = `<p id="where">Hall</p><span class="hud">0:00</span><form><input name="id" type="hidden"><input name="getAttributeNames" type="hidden">Sign</form><script>
    let seconds = 0;
    setInterval(() => { document.querySelector(".hud").textContent = "0:" + String(++seconds % 60).padStart(2, 0); }, 1000);
    onkeydown = ({ key }) => { if (key === "ArrowDown") where.textContent = "Pit"; };</script>`;
  expect((await explore(page, 300)).findings).toMatchObject([{ kind: "dead_end", repro: { actions: 1 } }]);
});

test("a WebGL game is read under a canvas that nothing has drawn on", async () => {
  const page = `<canvas width="400" height="280" style="position: absolute"></canvas><canvas id="view" width="400" height="300"></canvas>
    <script>const gl = view.getContext("webgl"); let red = 0;
    onkeydown = ({ key }) => { if (key === "ArrowRight") red = 1 - red; };
    (function frame() { requestAnimationFrame(frame); gl.clearColor(red, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT); })();</script>`;
  expect((await explore(page, 40)).verdict).toBe("passed");
});

test("a hang that was confirmed on the real clock recurs in a replay on the virtual one", async () => {
  const page = `<p id="said">0</p><script>onkeydown = ({ key }) => {
    said.textContent++;
    if (key === "r") requestAnimationFrame(() => requestAnimationFrame(() => { for (;;); }));
  };</script>`;
  const tests = { explore: { type: "discovery", budget: { turns: 25, time: "48s" } } };
  const project = webProject(page, {
    target: { bridge: undefined, call_timeout: "5s" },
    agent: { recording: false },
    tests,
  });
  const [hang] = (await run(project)).first.findings;
  expect(hang).toMatchObject({ kind: "hang", status: "confirmed" });
  expect((await playproof(project, ["replay", hang.repro.file])).code).toBe(1);
});
