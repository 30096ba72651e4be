/** A third set to tune on, in builds of their own. */
import { finding, mossKeep, patch, phaser } from "./bug.mjs";

const inMossKeep = [
  {
    name: "way out of the crypt has its coordinates swapped",
    kind: "dead end",
    patches: [
      mossKeep(
        "y: 2\n\t\t\t},\n\t\t\tarrival: {\n\t\t\t\tx: 16,\n\t\t\t\ty: 3",
        "y: 2\n\t\t\t},\n\t\t\tarrival: {\n\t\t\t\tx: 3,\n\t\t\t\ty: 16",
      ),
    ],
    matches: finding("dead_end"),
    // Start, skip, walk to the forest, to the crypt and back. The hero lands off the map and can never walk again.
    shortest: 5,
  },
  {
    name: "Sell tab sends a key that the game does not know",
    kind: "dead button",
    patches: [mossKeep('"Sell ▸",\n\t\t"ArrowRight",', '"Sell ▸",\n\t\t"Right",')],
    matches: finding("dead_control", /Sell/i),
    // Start, skip, walk to the bell, ring it, walk to the merchant, talk, click Sell.
    shortest: 7,
  },
  {
    name: "running away drops gold that the hero does not have",
    kind: "broken rule",
    patches: [
      mossKeep(
        'announce(game, "You got away.");',
        'game.hero.gold -= 10; announce(game, "You got away, but dropped 10 gold.");',
      ),
    ],
    matches: finding("invariant", /state\.gold/),
    // Six to open the shop, buy a sword and a torch, close it, walk to the forest and to a slime, flee.
    shortest: 12,
  },
  {
    name: "waking after death fades in for an undefined time",
    kind: "stall",
    patches: [
      mossKeep(
        'with half your gold.");\n\t\t\tfadeIn(game);',
        'with half your gold.");\n\t\t\tfadeIn(game); begin(game, { kind: "fade" }, game.wakeMs);',
      ),
    ],
    matches: finding("stall"),
    deep: true,
  },
  {
    name: "burning the king looks him up under the wrong key",
    kind: "uncaught exception",
    patches: [
      mossKeep('"The king is too damp to burn well."', '"The " + FOES.king.name + " is too damp to burn well."'),
    ],
    matches: finding("exception", /reading 'name'/),
    // Twenty-five to unlock the iron door with a torch in the bag, walk into the keep and to the king, burn.
    shortest: 28,
    deep: true,
  },
];

const in2048 = [
  {
    name: "score counts up to a new game's zero",
    kind: "hang",
    patches: [patch("js/html_actuator.js", "this.score = score;", "while (this.score !== score) this.score += 2;")],
    matches: finding("hang"),
  },
  {
    name: "undo history is trimmed with a method that arrays lack",
    kind: "uncaught exception",
    patches: [
      patch("js/game_manager.js", "// Update the actuator", "this.history = [];"),
      patch(
        "js/game_manager.js",
        "// Game over!\n    }\n\n    this.actuate();",
        "// Game over!\n    }\n\n    this.actuate(); if (this.history.push(this.serialize()) > 50) this.history.removeAt(0);",
      ),
    ],
    matches: finding("exception", /removeAt is not a function/),
    deep: true,
  },
  {
    name: "game over's backdrop is sought beside the style sheet",
    kind: "missing asset",
    patches: [
      patch(
        "style/main.css",
        ".grid-container {\n  position: absolute;",
        ".game-container .game-message.game-over { background-image: url(meta/apple-touch-icon.png); } .grid-container {\n  position: absolute;",
      ),
    ],
    matches: finding("visual", /style\/meta\/apple-touch-icon\.png/),
    deep: true,
  },
];

const inPacManGame = [
  {
    name: "turn made during a pause joins a queue that was never created",
    kind: "uncaught exception",
    patches: [
      patch(
        "observers/keyobserver.js",
        "function processKeyPress(key){",
        "var queuedTurns; function processKeyPress(key){ if (pause) queuedTurns.push(key);",
      ),
    ],
    matches: finding("exception", /reading 'push'/),
    // Pause, press an arrow.
    shortest: 2,
  },
  {
    name: "warning of the last life plays an element that is not on the page",
    kind: "logged error",
    patches: [
      patch(
        "miscellaneous/lifes.js",
        "this.killed += 1;",
        'this.killed += 1; if (this.storage.length === 1) try { document.getElementById("last_life").play(); } catch (error) { console.error("Could not play the last-life warning: " + error.message); }',
      ),
    ],
    matches: finding("exception", /last-life warning/),
    // Wait to be caught twice.
    shortest: 1,
  },
  {
    name: "eaten ghost is worth a constant that does not exist",
    kind: "NaN",
    patches: [
      patch(
        "controller/sound_effects.js",
        "ghostHeadCount += 200;",
        "ghostHeadCount += window.globalConstants.ghostPoints;",
      ),
    ],
    matches: finding("bad_number"),
  },
];

const inPacManPhaser = [
  {
    name: "final score adds a bonus that is not passed in",
    kind: "NaN",
    patches: [phaser("create({ score }) {", "create({ score, bonus }) { score += bonus;")],
    matches: finding("bad_number"),
  },
  {
    name: "chime at 300 points was never loaded",
    kind: "logged error",
    patches: [
      phaser(
        "this.score += points;",
        'this.score += points; if (this.score >= 300 && this.score - points < 300) try { this.scene.sound.play("chime"); } catch (error) { console.error("Could not play the chime: " + error.message); }',
      ),
    ],
    matches: finding("exception", /Could not play the chime/),
  },
  {
    name: "scaring the ghosts fades the camera instead of flashing it",
    kind: "blank screen",
    patches: [
      phaser(
        "this.ghosts.forEach((ghost) => ghost.scare());",
        "this.ghosts.forEach((ghost) => ghost.scare()); this.cameras.main.fade(150, 255, 255, 255);",
      ),
    ],
    matches: finding("visual", /blank/i),
  },
];

export const bugs = {
  "moss-keep": inMossKeep,
  2048: in2048,
  "pac-man-game": inPacManGame,
  "pac-man-phaser": inPacManPhaser,
};
