/** The bugs that measure the explorer once it is tuned. Do not read or run them while tuning it. */
import { either, finding, mossKeep, patch, phaser } from "./bug.mjs";

const MANAGER = "js/game_manager.js";

const inMossKeep = [
  {
    name: "bare-handed attack looks up a weapon that is not there",
    kind: "uncaught exception",
    patches: [mossKeep("(weapon && ITEMS[weapon].damage) ?? FISTS", "ITEMS[weapon].damage ?? FISTS")],
    matches: finding("exception", /reading 'damage'/),
    // Six to open the shop, sell the dagger, close the shop, walk to the forest and to a slime, attack.
    shortest: 11,
  },
  {
    name: "changing weapons puts back one that never left the bag",
    kind: "broken rule",
    patches: [
      mossKeep(
        "game.hero.weapon = id;",
        "if (game.hero.weapon) game.hero.bag.push(game.hero.weapon); game.hero.weapon = id;",
      ),
    ],
    matches: finding("invariant", /state\.weight/),
    // Six to open the shop, buy a sword, change weapons five times.
    shortest: 12,
  },
  {
    name: "elder's mending goes on at full health",
    kind: "stall",
    patches: [
      mossKeep(
        "game.hero.hp = 30;",
        'if (game.quest === "active" && slimesBeaten(game) === SLIMES_NEEDED) game.hero.hp = 30; else if (game.hero.hp < 30) begin(game, { kind: "mend" }, 40);',
      ),
      mossKeep(
        'else if (kind === "step") finishStep(game);',
        'else if (kind === "step") finishStep(game); else if (kind === "mend" && game.hero.hp <= 30) { game.hero.hp = Math.min(30, game.hero.hp + 1); begin(game, { kind: "mend" }, 40); }',
      ),
    ],
    matches: finding("stall"),
    // Start, skip, walk to the forest and to a slime, defend, flee, walk home and to the elder, talk, close, talk.
    shortest: 11,
  },
  {
    name: "key seeks its door by always taking the first exit",
    kind: "hang",
    patches: [
      mossKeep(
        "\tdrink(game, id);",
        '\tif (id === "keep_key") { let area = AREAS[game.area]; while (!area.things.some((thing) => thing.kind === "door")) area = AREAS[area.exits[0].to]; throw new Forbidden("It fits a door in " + area.name + "."); } drink(game, id);',
      ),
    ],
    matches: finding("hang"),
    // Eight for the torch, two exits, two for each slime, walk to the elder, talk, close, talk, use the key.
    shortest: 19,
    deep: true,
  },
  {
    name: "Play again resets a copy of the game",
    kind: "dead button",
    patches: [mossKeep("Object.assign(game, newGame(game.seed));", "game = { ...game, ...newGame(game.seed) };")],
    matches: either(finding("dead_control", /Play again/i), finding("dead_end", /victory/i)),
    deep: true,
  },
];

const in2048 = [
  {
    name: "count of abandoned games starts from a missing entry",
    kind: "NaN",
    patches: [
      patch("index.html", '<div class="above-game">', '<div class="abandoned"></div><div class="above-game">'),
      patch(
        MANAGER,
        "GameManager.prototype.restart = function () {",
        'GameManager.prototype.restart = function () { if (this.score > 0 && !this.over) { var storage = this.storageManager.storage, abandoned = parseInt(storage.getItem("abandoned"), 10) + 1; storage.setItem("abandoned", abandoned); document.querySelector(".abandoned").textContent = "Games given up: " + abandoned; }',
      ),
    ],
    matches: finding("bad_number"),
  },
  {
    name: "check against merging twice counts by line, not by tile",
    kind: "logged error",
    patches: [
      patch(MANAGER, "var moved      = false;", "var moved      = false, hasMerged = {};"),
      patch(
        MANAGER,
        "merged.mergedFrom = [tile, next];",
        'merged.mergedFrom = [tile, next]; var line = vector.x ? y : x; if (hasMerged[line]) console.error("A tile merged twice in one move"); hasMerged[line] = true;',
      ),
    ],
    matches: finding("exception", /merged twice/),
  },
  {
    name: "lost game drops its listeners and the next one adds none",
    kind: "dead end",
    patches: [
      patch(
        MANAGER,
        "this.actuator.continueGame(); // Clear the game won/lost message\n  this.setup();",
        "this.actuator.continueGame(); // Clear the game won/lost message\n  if (this.over) this.inputManager.events = {}; this.setup();",
      ),
    ],
    matches: either(finding("dead_end"), finding("dead_control", /New Game/i)),
    deep: true,
  },
];

const inPacManGame = [
  {
    name: "turning back calls a method that characters lack",
    kind: "uncaught exception",
    patches: [
      patch(
        "observers/keyobserver.js",
        "observerList[obj].setNewDirection(direction);",
        'var isTurningBack = !window.globalConstants.stopCharacters && observerList[obj].getCharacterDirection() === {left: "right", right: "left", up: "down", down: "up"}[direction]; observerList[obj].setNewDirection(direction); if (isTurningBack) observerList[obj].resetMouth();',
      ),
    ],
    matches: finding("exception", /resetMouth is not a function/),
  },
  {
    name: "voice for an eaten ghost is sought under the right spelling",
    kind: "missing asset",
    patches: [
      patch(
        "controller/sound_effects.js",
        "incrementScoreByGhostDead();",
        'incrementScoreByGhostDead(); new Audio("www/media/excellent.mp3").autoplay = true;',
      ),
    ],
    matches: finding("visual", /excellent\.mp3/),
  },
  {
    name: "fruit's worth is read from the wrong field",
    kind: "NaN",
    patches: [
      patch("controller/fruitsController.js", "score += fruits[counter].cost;", "score += fruits[counter].points;"),
    ],
    matches: finding("bad_number"),
    deep: true,
  },
];

const inPacManPhaser = [
  {
    name: "pause hides the maze and only the key shows it again",
    kind: "blank screen",
    patches: [
      phaser('this.scene.launch("PauseMenu");', 'this.scene.setVisible(false); this.scene.launch("PauseMenu");'),
      phaser(
        'this.input.keyboard?.on("keydown-P", resume);',
        'this.input.keyboard?.on("keydown-P", () => { this.scene.setVisible(true, "PacManScene"); resume(); });',
      ),
    ],
    matches: finding("visual", /blank/i),
    // Pause, click Resume.
    shortest: 2,
  },
  {
    name: "game over's backdrop swallows the click on Restart",
    kind: "dead button",
    patches: [
      phaser(
        '.on("pointerdown", restart);',
        '.on("pointerdown", restart); this.add.rectangle(0, 0, width, height, 0, 0.25).setOrigin(0).setInteractive();',
      ),
    ],
    matches: finding("dead_control", /Restart/i),
    // Wait for a ghost, click Restart.
    shortest: 2,
  },
  {
    name: "third power pellet runs off the table of flashes",
    kind: "uncaught exception",
    patches: [
      phaser(
        "const map = generateMap();",
        "const map = generateMap(), flashes = [{ duration: 200 }, { duration: 120 }]; let superPelletsEaten = 0;",
      ),
      phaser(
        "if (item instanceof SuperPellet) {",
        "if (item instanceof SuperPellet) { this.cameras.main.flash(flashes[superPelletsEaten++].duration);",
      ),
    ],
    matches: finding("exception", /reading 'duration'/),
    deep: true,
  },
];

export const bugs = {
  "moss-keep": inMossKeep,
  2048: in2048,
  "pac-man-game": inPacManGame,
  "pac-man-phaser": inPacManPhaser,
};
