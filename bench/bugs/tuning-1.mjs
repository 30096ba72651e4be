/** The bugs that the explorer may be tuned on. Those that stop a game lie off the way to the others in its build. */
import { either, finding, mossKeep, patch, phaser } from "./bug.mjs";

const ACTUATOR = "js/html_actuator.js";
const MANAGER = "js/game_manager.js";

const inMossKeep = [
  {
    name: "option past the end of a list",
    kind: "uncaught exception",
    patches: [mossKeep("options[index]?.choose();", "options[index].choose();")],
    matches: finding("exception", /reading 'choose'/),
    // Start, skip, open the bag, press 2.
    shortest: 4,
  },
  {
    name: "shop sells on credit",
    kind: "broken rule",
    patches: [mossKeep("if (hero.gold < price) throw", "if (hero.gold <= 0) throw")],
    matches: finding("invariant", /state\.gold/),
    // Six to open the shop, then two swords.
    shortest: 8,
  },
  {
    name: "signpost never turns its page",
    kind: "dead end",
    patches: [
      mossKeep('DO NOT CUT THE SLIMES.");', 'DO NOT CUT THE SLIMES."); game.menu.pagesLeft = 1;'),
      mossKeep("function closeMenu(game) {", "function closeMenu(game) { if (game.menu?.pagesLeft > 0) return;"),
    ],
    matches: finding("dead_end"),
    // Start, skip, walk to the forest and to the sign, read it.
    shortest: 5,
  },
  {
    name: "chest rolls for loot that it cannot hold",
    kind: "hang",
    patches: [
      mossKeep(
        "requireRoom(game, game.chestItem);",
        'while (ITEMS[game.chestItem].price <= 40) game.chestItem = roll(game, [0, 1]) ? "moonstone" : "health_potion";',
      ),
    ],
    matches: finding("hang"),
    shortest: 5,
  },
  {
    name: "drinking in a fight has no duration",
    kind: "stall",
    patches: [
      mossKeep(
        '{ kind: "hero_turn" }, TURN_MS',
        '{ kind: "hero_turn" }, { attack: 350, burn: 350, defend: 350 }[move]',
      ),
    ],
    matches: finding("stall"),
    // Eight to buy a potion and close the shop, walk to the forest and to a slime, defend, drink.
    shortest: 12,
  },
  {
    name: "third slime earns an unknown trophy",
    kind: "logged error",
    patches: [
      mossKeep(
        "game.hero.gold += SLIME_BOUNTY;",
        'game.hero.gold += SLIME_BOUNTY; if (game.cleared.filter((id) => id.endsWith("_slime")).length === 3) console.error("Unknown trophy: slime_hunter");',
      ),
    ],
    matches: finding("exception", /Unknown trophy/),
    // Eight to buy a torch and close the shop, two exits, and two for each slime.
    shortest: 16,
    deep: true,
  },
  {
    name: "quest reward reads a missing field",
    kind: "NaN",
    patches: [mossKeep("game.hero.gold += REWARD_GOLD;", "game.hero.gold += game.quest.rewardGold;")],
    matches: finding("bad_number"),
    // Eight for the torch, two exits, two for each slime, walk to the elder, talk, close, talk.
    shortest: 18,
    deep: true,
  },
];

const in2048 = [
  {
    name: "New Game is not bound",
    kind: "dead button",
    patches: [patch("js/keyboard_input_manager.js", '(".restart-button"', '(".retry-button"')],
    matches: finding("dead_control", /New Game/i),
    shortest: 1,
  },
  {
    name: "64 tile has no picture",
    kind: "missing asset",
    patches: [patch("style/main.css", "background: #f65e3b;", "background: #f65e3b url(tiles/flame.png);")],
    matches: finding("visual", /flame\.png/),
    deep: true,
  },
  {
    name: "full board is not saved",
    kind: "logged error",
    patches: [
      patch(
        MANAGER,
        "this.storageManager.setGameState(this.serialize());",
        'if (this.grid.cellsAvailable()) this.storageManager.setGameState(this.serialize()); else console.error("Could not save: the grid is invalid");',
      ),
    ],
    matches: finding("exception", /Could not save/),
    deep: true,
  },
  {
    name: "128 tile calls a missing method",
    kind: "uncaught exception",
    patches: [
      patch(
        MANAGER,
        "self.score += merged.value;",
        "self.score += merged.value; if (merged.value === 128) setTimeout(function () { self.actuator.celebrate(merged); });",
      ),
    ],
    matches: finding("exception", /celebrate is not a function/),
    deep: true,
  },
  {
    name: "game over divides by an uncounted number of moves",
    kind: "NaN",
    patches: [patch(ACTUATOR, '"Game over!";', '"Game over! Per move: " + this.score / this.moves;')],
    matches: finding("bad_number"),
    deep: true,
  },
];

const inPacManGame = [
  {
    name: "fruit has the wrong extension",
    kind: "missing asset",
    patches: [patch("controller/fruitsController.js", "galaxian.png", "galaxian.gif")],
    matches: finding("visual", /galaxian\.gif/),
    shortest: 0,
  },
  {
    name: "ending a pause calls a missing method",
    kind: "uncaught exception",
    patches: [
      patch(
        "observers/keyobserver.js",
        "window.globalConstants.pause = pause;",
        "window.globalConstants.pause = pause; if (!pause) Window.Texts.erasePause();",
      ),
    ],
    matches: finding("exception", /erasePause/),
    shortest: 2,
  },
  {
    name: "bonus at 400 points loops for ever",
    kind: "hang",
    patches: [
      patch(
        "maze/scoreobserver.js",
        "function checkIfnewLifeCanbeGranted(){",
        "var bonusBar = 400, bonuses = 0; function checkIfnewLifeCanbeGranted(){ while (window.globalConstants.score >= bonusBar) bonuses += 1;",
      ),
    ],
    matches: finding("hang"),
  },
];

const inPacManPhaser = [
  {
    name: "Resume listens for a misspelt event",
    kind: "dead button",
    patches: [phaser('resumeButton.on("pointerdown"', 'resumeButton.on("pointerDown"')],
    matches: finding("dead_control", /Resume/i),
    shortest: 2,
  },
  {
    name: "Restart stops the scene and starts none",
    kind: "blank screen",
    patches: [phaser("pacManScene.scene.restart();", "pacManScene.scene.stop();")],
    matches: either(finding("visual", /blank/i), finding("dead_end")),
    // Wait for a ghost, click Restart.
    shortest: 2,
  },
  {
    name: "power pellet has no points",
    kind: "NaN",
    patches: [phaser("points = 50;", "score = 50;")],
    matches: finding("bad_number"),
  },
];

export const bugs = {
  "moss-keep": inMossKeep,
  2048: in2048,
  "pac-man-game": inPacManGame,
  "pac-man-phaser": inPacManPhaser,
};
