/** A fourth set to tune on, in builds of their own. */
import { finding, mossKeep, patch, phaser } from "./bug.mjs";

const ACTUATOR = "js/html_actuator.js";
const MANAGER = "js/game_manager.js";

const inMossKeep = [
  {
    name: "slime that was fled from comes back with wounds read from the wrong field",
    kind: "NaN",
    patches: [
      mossKeep(
        'Roots bar the way. There is no escape.");',
        'Roots bar the way. There is no escape."); game.fled = { id: game.combat.thingId, hp: game.combat.foes[0].hp };',
      ),
      mossKeep(
        "foes: [spawn(kind)],",
        "foes: [game.fled?.id === thing.id ? { kind, hp: Math.min(FOES[kind].hp, game.fled.health + 4) } : spawn(kind)],",
      ),
      mossKeep('scene: "title",', 'scene: "title", fled: null,'),
    ],
    matches: finding("bad_number"),
    // Start, skip, walk to the forest and to a slime, flee, fight it again.
    shortest: 6,
  },
  {
    name: "cursor wraps round an empty list",
    kind: "hang",
    patches: [
      mossKeep(
        "game.cursor = (selectedIndex(game) + shift + options.length) % Math.max(1, options.length);",
        "game.cursor = selectedIndex(game) + shift; while (game.cursor < 0) game.cursor += options.length; while (game.cursor >= options.length) game.cursor -= options.length;",
      ),
    ],
    matches: finding("hang"),
    // Six to open the shop, sell the dagger, turn to the Sell tab, press Up.
    shortest: 9,
  },
  {
    name: "locked door never stops rattling",
    kind: "stall",
    patches: [
      mossKeep(
        'if (!game.hero.bag.includes("keep_key")) throw new Forbidden("The door is locked. Elder Maren keeps the key.");',
        'if (!game.hero.bag.includes("keep_key")) { announce(game, "The door is locked. Elder Maren keeps the key."); begin(game, { kind: "rattle" }, 400); return; }',
      ),
      mossKeep(
        'else if (kind === "foe_turn") finishFoeTurn(game);',
        'else if (kind === "foe_turn") finishFoeTurn(game); else if (kind === "rattle") interact(game);',
      ),
    ],
    matches: finding("stall"),
    // Start, skip, walk to the forest, to the crypt and to its slime, five blows, walk to the door, try it.
    shortest: 12,
  },
  {
    name: "reward's button sends a key that only dialogs take",
    kind: "dead button",
    patches: [
      mossKeep(
        'if (key === "Enter" || key === "Escape" || key === "e") closeMenu(game);',
        'if (key === "Escape" || game.menu.kind === "dialog" && (key === "Enter" || key === "e")) closeMenu(game);',
      ),
    ],
    matches: finding("dead_control", /Take them/i),
    // Eight for the torch, two exits, two for each slime, walk to the elder, talk, close, talk, click.
    shortest: 19,
    deep: true,
  },
  {
    name: "second half of the king's slam lands after health is clamped",
    kind: "broken rule",
    patches: [
      mossKeep(
        "game.hero.hp = Math.max(0, game.hero.hp - damage);",
        "const extra = slam ? Math.floor(damage / 2) : 0; game.hero.hp = Math.max(0, game.hero.hp - (damage - extra)) - extra;",
      ),
    ],
    matches: finding("invariant", /state\.hp/),
    deep: true,
  },
];

const in2048 = [
  {
    name: "blocked move shakes an element that is not on the page",
    kind: "uncaught exception",
    patches: [
      patch(
        MANAGER,
        "  if (moved) {",
        '  if (!moved) document.querySelector(".board").classList.add("shake"); if (moved) {',
      ),
    ],
    matches: finding("exception", /reading 'classList'/),
  },
  {
    name: "three merges in one move run off the table of bonuses",
    kind: "NaN",
    patches: [
      patch(MANAGER, "var moved      = false;", "var moved      = false, merges = 0;"),
      patch(MANAGER, "self.score += merged.value;", "self.score += merged.value; merges += 1;"),
      patch(
        MANAGER,
        "    if (!this.movesAvailable()) {",
        "    this.bonus += [0, 0, 10][merges]; if (!this.movesAvailable()) {",
      ),
      patch(MANAGER, "// Update the actuator", "this.bonus = 0;"),
      patch(MANAGER, "score:      this.score,", "score:      this.score, bonus: this.bonus,"),
      patch(
        ACTUATOR,
        "self.updateScore(metadata.score);",
        'self.updateScore(metadata.score); document.querySelector(".bonus").textContent = "Combo bonus: " + metadata.bonus;',
      ),
      patch("index.html", '<div class="above-game">', '<div class="bonus"></div><div class="above-game">'),
    ],
    matches: finding("bad_number"),
  },
  {
    name: "beating an earlier game's record announces it through an unbound this",
    kind: "logged error",
    patches: [
      patch(MANAGER, "// Add the initial tiles", "this.record = Number(this.storageManager.getBestScore());"),
      patch(
        MANAGER,
        "this.storageManager.setBestScore(this.score);",
        'this.storageManager.setBestScore(this.score); if (this.record >= 200) { this.record = 0; setTimeout(function () { try { this.actuator.bestContainer.classList.add("new-record"); } catch (error) { console.error("Could not announce the record: " + error.message); } }); }',
      ),
    ],
    matches: finding("exception", /Could not announce the record/),
    deep: true,
  },
  {
    name: "leaving the game over message hides the whole page",
    kind: "blank screen",
    patches: [
      patch(
        ACTUATOR,
        "// IE only takes one value to remove at a time.",
        'if (this.messageContainer.classList.contains("game-over")) this.messageContainer.closest(".container").hidden = true;',
      ),
    ],
    matches: finding("visual", /blank/i),
    deep: true,
  },
];

const inPacManGame = [
  {
    name: "pause counts the pills left from the list, not its length",
    kind: "NaN",
    patches: [
      patch(
        "maze/textscore.js",
        'context.fillText("PAUSE",200,300);',
        'context.fillText("PAUSE",200,300); context.font = "16px Courier New"; context.fillText("PILLS LEFT " + (pillStorage.getPillCount() - pillStorage.getPillsEaten()),175,595);',
      ),
    ],
    matches: finding("bad_number"),
    // Wait for the opening tune to end, pause.
    shortest: 2,
  },
  {
    name: "arrow after game over steers a character that was unregistered",
    kind: "uncaught exception",
    patches: [
      patch(
        "observers/keyobserver.js",
        "function setDirectionToRegisterCharacters(direction){",
        "function setDirectionToRegisterCharacters(direction){ if (window.globalConstants.gameOver) delete observerList[0];",
      ),
    ],
    matches: finding("exception", /reading 'setNewDirection'/),
    // Wait to be caught three times, press an arrow.
    shortest: 2,
  },
  {
    name: "pause waits for the power pill's sound to end",
    kind: "hang",
    patches: [
      patch(
        "controller/sound_effects.js",
        "myAudio.currentTime > 0 ? myAudio.pause(): true;",
        "while (atomicTransaction) myAudio.pause();",
      ),
    ],
    matches: finding("hang"),
  },
  {
    name: "sparkle round the fruit was never shipped",
    kind: "missing asset",
    patches: [
      patch("controller/fruitsController.js", "var fruits = null,", "var fruits = null, sparkle = new Image(),"),
      patch(
        "controller/fruitsController.js",
        "fruitObject.visible = true;",
        'fruitObject.visible = true; if (!sparkle.src) sparkle.src = "www/images/sparkle.png"; if (sparkle.naturalWidth) context.drawImage(sparkle,fruitX - 5,fruitY - 5,35,35);',
      ),
    ],
    matches: finding("visual", /sparkle\.png/),
    deep: true,
  },
];

const inPacManPhaser = [
  {
    name: "pause while dying stops the scene and shows no menu",
    kind: "dead end",
    patches: [
      phaser('this.anims.play("pacman-death", false);', 'this.anims.play("pacman-death", false); this.isDying = true;'),
      phaser(
        'this.scene.launch("PauseMenu");',
        'if (this.pacman.isDying && !this.gameOver) return; this.scene.launch("PauseMenu");',
      ),
    ],
    matches: finding("dead_end"),
    // Wait for a ghost, pause before the game is over.
    shortest: 2,
  },
  {
    name: "check that Pac-Man is on the map forgets the tunnel",
    kind: "logged error",
    patches: [
      phaser(
        "this.pacman.update();",
        'this.pacman.update(); const isOffMap = this.pacman.x < 0 || this.pacman.x > this.scale.width; if (isOffMap && !this.wasOffMap) console.error("Pac-Man is outside the maze"); this.wasOffMap = isOffMap;',
      ),
    ],
    matches: finding("exception", /outside the maze/),
  },
  {
    name: "fruit at 70 pellets seeks a kind of cell that maps do not have",
    kind: "hang",
    patches: [
      phaser("const map = generateMap();", "const map = generateMap(); let pelletsEaten = 0;"),
      phaser(
        "this.pacman.eatPellet(item.coords.x, item.coords.y);",
        'this.pacman.eatPellet(item.coords.x, item.coords.y); if (++pelletsEaten === 70) do this.fruitCell = Phaser.Utils.Array.GetRandom(Phaser.Utils.Array.GetRandom(map)); while (this.fruitCell?.type !== "path");',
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
