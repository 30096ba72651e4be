/** A second set to tune on, in builds of their own. */
import { finding, mossKeep, patch, phaser } from "./bug.mjs";

const inMossKeep = [
  {
    name: "beaten foes are removed from the list that is being walked",
    kind: "uncaught exception",
    patches: [
      mossKeep(
        "combat.foes = combat.foes.filter((foe) => foe.hp > 0);",
        "for (let index = 0, count = combat.foes.length; index < count; index++) if (combat.foes[index].hp <= 0) combat.foes.splice(index, 1);",
      ),
    ],
    matches: finding("exception", /reading 'hp'/),
    // Start, skip, walk to the forest and to a slime, cut it in two, hit one half twice.
    shortest: 7,
  },
  {
    name: "potion heals past full health",
    kind: "broken rule",
    patches: [mossKeep("game.hero.hp += healed;", "game.hero.hp += heals;")],
    matches: finding("invariant", /state\.hp/),
    // Eight to buy a potion and close the shop, walk to the forest and to a slime, defend, drink.
    shortest: 12,
  },
  {
    name: "tremor of the king's slam never fades to exactly zero",
    kind: "stall",
    patches: [
      mossKeep("combat.round += 1;", "combat.round += 1; if (slam) combat.tremor = 1;"),
      mossKeep(
        "function finishFoeTurn(game) {",
        'function finishFoeTurn(game) { if (game.combat?.tremor) { game.combat.tremor -= .2; begin(game, { kind: "foe_turn" }, 100); return; }',
      ),
    ],
    matches: finding("stall"),
    // Twenty-five to unlock the iron door, walk into the keep and to the king, three rounds.
    shortest: 30,
    deep: true,
  },
];

const in2048 = [
  {
    name: "Try again's selector finds the hidden button beside it",
    kind: "dead button",
    patches: [patch("js/keyboard_input_manager.js", '(".retry-button"', '(".game-message a"')],
    matches: finding("dead_control", /Try again/i),
    deep: true,
  },
  {
    name: "best score is saved with its thousands separator",
    kind: "NaN",
    patches: [
      patch(
        "js/local_storage_manager.js",
        "this.bestScoreKey, score);",
        'this.bestScoreKey, score.toLocaleString("en-US"));',
      ),
      patch(
        "js/html_actuator.js",
        "textContent = bestScore;",
        'textContent = Number(bestScore).toLocaleString("en-US");',
      ),
    ],
    matches: finding("bad_number"),
    deep: true,
  },
];

const inPacManGame = [
  {
    name: "tunnel's sound is sought in the wrong folder",
    kind: "missing asset",
    patches: ["leftTunnel", "rightTunnel"].map((end) =>
      patch(
        "engines/megamind.js",
        `CharacterNum.setCoordinates(${end});`,
        `CharacterNum.setCoordinates(${end}); if (characterIndex === 4) new Audio("media/superv.mp3").autoplay = true;`,
      ),
    ),
    matches: finding("visual", /(?<!www\/)media\/superv\.mp3/),
  },
  {
    name: "first high score is added to a table that does not exist",
    kind: "logged error",
    patches: [
      patch(
        "controller/sound_effects.js",
        "//last but not least laugh",
        'try { localStorage.highScores = JSON.stringify(JSON.parse(localStorage.getItem("highScores")).concat(window.globalConstants.score)); } catch (error) { console.error("Could not record the high score: " + error.message); }',
      ),
    ],
    matches: finding("exception", /Could not record the high score/),
  },
];

const inPacManPhaser = [
  {
    name: "second pause wakes a menu that was stopped",
    kind: "dead end",
    patches: [
      phaser(
        'this.scene.launch("PauseMenu");',
        'if (this.hasPauseMenu) this.scene.wake("PauseMenu"); else this.scene.launch("PauseMenu"); this.hasPauseMenu = true;',
      ),
    ],
    matches: finding("dead_end"),
    // Pause, resume, pause.
    shortest: 3,
  },
  {
    name: "recovering ghost steps past its normal speed",
    kind: "hang",
    patches: [
      phaser(
        "delayedCall(2e3, () => {",
        "delayedCall(2e3, () => { while (this.speed !== GHOST_SPEED) this.speed += 5;",
      ),
    ],
    matches: finding("hang"),
  },
];

export const bugs = {
  "moss-keep": inMossKeep,
  2048: in2048,
  "pac-man-game": inPacManGame,
  "pac-man-phaser": inPacManPhaser,
};
