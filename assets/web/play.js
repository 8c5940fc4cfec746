// One board in play: its shots and showers, frame by frame.

/** @import { Launch, Mood, Pair } from "./board.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Evening } from "./evening.js" */
/** @import { Shot } from "./shots.js" */
/** @import { Sounds } from "./sound.js" */
/** @import { Table } from "./table.js" */
import { Control } from "./control.js";
import { byId, isChecked } from "./dom.js";
import { listen } from "./input.js";
import { showGame, showLesson, winningsText } from "./panels.js";
import { DartShot, launchOf, MarbleShot } from "./shots.js";
import { Shower } from "./shower.js";
import { RESULT_SECONDS } from "./table.js";

const HOW_TO = {
  slingshot: ["Press anywhere, drag back and let go.", "Or use the arrow keys and Space."],
  plunger: ["Press anywhere, drag back and let go.", "Or use ↑ ↓ and Space."],
  chute: ["Point where to roll, and let go.", "Or use ← → and Space."],
  drop: ["Tap to drop the marble.", "Or use ← → and Space."],
  dart: ["Tap to throw a dart.", "Or press Space."],
  spin: ["Tap to spin the wheel.", "Or press Space."],
};
const MOST_PATHS = 150;
const PEG_NOTES = 8;
const HURRY = 5;
const WHEEL_TURNS = 3;

export class Play {
  /** @param {Evening} evening @param {Engine | null} engine @param {Table} table @param {Sounds} sounds */
  constructor(evening, engine, table, sounds) {
    this.evening = evening;
    this.engine = engine;
    this.table = table;
    this.sounds = sounds;
    this.control = new Control(evening.board);
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");
    this.shower = new Shower(
      evening,
      (isDrawn) => this.newShot("casual", isDrawn && !evening.board.picture.wheel),
      (shot) => this.keepPath(shot),
    );
    /** The player's shot while it is under way, with its hand and its clock. @type {Shot | null} */
    this.shot = null;
    this.hand = "";
    this.clock = 0;
    this.knocks = 0;
    /** How far a wheel was turned when its spin began. */
    this.firstTurn = 0;
    this.isHurried = false;
    this.isAwake = false;
    /** @type {{ mood: Mood, words: string, at: Pair, age: number } | null} */
    this.result = null;
    /** @type {{ points: Pair[], color: string }[]} */
    this.paths = [];
    this.leaving = new AbortController();
    this.steer = listen(this, this.leaving.signal);
    const [byTouch, byKeys] = HOW_TO[evening.board.kind];
    this.say(matchMedia("(hover: none)").matches ? byTouch : `${byTouch.replace("Tap", "Click")} ${byKeys}`);
    this.refresh();
  }

  /** @param {string} words */
  say(words) {
    byId("message").textContent = words;
  }

  refresh() {
    showGame(this.evening);
    showLesson(this.evening);
    this.wake();
  }

  /** Frames are drawn only while something changes, to spare the battery. */
  wake() {
    if (this.isAwake) return;
    this.isAwake = true;
    let last = performance.now();
    const frame = () => {
      if (this.leaving.signal.aborted) return;
      const seconds = Math.min((performance.now() - last) / 1000, 0.1);
      last = performance.now();
      this.isAwake = this.advance(seconds);
      this.draw();
      if (this.isAwake) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /** A shot that is under way still counts. */
  leave() {
    while (this.shot) this.follow(this.shot, Infinity);
    this.shower.stop();
    this.leaving.abort();
  }

  /** @param {string} hand @param {boolean} isDrawn @returns {Shot} */
  newShot(hand, isDrawn) {
    const { engine } = this;
    const { board } = this.evening;
    if (engine) return new MarbleShot(engine, launchOf(engine, hand, this.control.aim), isDrawn);
    return new DartShot(board, /** @type {NonNullable<typeof board.darts>} */ (board.darts), isDrawn);
  }

  shoot() {
    if (this.shot) return;
    this.say(this.evening.pay() ? "You had run out, so here is a new wallet." : "");
    this.hand = /** @type {HTMLInputElement} */ (document.querySelector("[name=hand]:checked")).value;
    this.shot = this.newShot(this.hand, true);
    this.result = null;
    this.clock = 0;
    this.knocks = 0;
    this.firstTurn = this.table.turn;
    this.sounds.play("launch", 0.5 + this.control.power / 2);
    this.refresh();
  }

  /** @param {number} count */
  pour(count) {
    this.shower.pour(count);
    if (this.isPouringUnseen) this.say("The shower is under way…");
    else this.explainCounts();
    this.wake();
  }

  /** With reduced motion, only a shower's end is shown. */
  get isPouringUnseen() {
    return this.calm.matches && this.shower.isPouring;
  }

  explainCounts() {
    this.say(`Gold is what each slot took.${this.evening.isHidden ? "" : " White is what its area predicts."}`);
  }

  /** Returns whether anything still moves. @param {number} seconds */
  advance(seconds) {
    const isSteering = this.steer(seconds);
    if (this.shot) this.follow(this.shot, seconds * (this.isHurried ? HURRY : 1));
    if (this.result) this.result.age += seconds;
    if (this.shower.isPouring) {
      this.shower.advance(this.calm.matches ? Infinity : seconds);
      if (!this.isPouringUnseen) showLesson(this.evening);
      if (this.calm.matches && !this.shower.isPouring) this.explainCounts();
    }
    return isSteering || !!this.shot || this.shower.isPouring || (this.result?.age ?? Infinity) < RESULT_SECONDS;
  }

  /** @param {Shot} shot @param {number} seconds */
  follow(shot, seconds) {
    const before = this.clock;
    const { board } = this.evening;
    this.clock += this.calm.matches && !this.engine ? Infinity : seconds;
    while (!shot.landing && (shot.path.at(-1)?.time ?? 0) < this.clock) shot.work();
    const blow = shot.path.reduce(
      (most, { time, blow }) => (before < time && time <= this.clock ? Math.max(most, blow) : most),
      0,
    );
    if (blow > 0.05)
      this.sounds.play(board.rolling?.hasPegs ? `peg${this.knocks++ % PEG_NOTES}` : "bounce", 1.5 * blow);
    const { landing } = shot;
    if (!landing) return;
    const { x, y } = shot.path[shot.path.length - 1];
    if (board.picture.wheel) this.spin([x, y], Math.min(1, this.clock / landing.time));
    if (this.clock < landing.time) return;
    const { mood, words, won } = this.evening.addOwn(shot, landing, this.hand);
    this.shot = null;
    this.result = { mood, words, at: [x, y], age: 0 };
    const prize = won && (winningsText(board, won) || "nothing");
    this.say(won ? `${words}. That game ${won[0] < 0 ? "came to" : "won"} ${prize}. Play again!` : `${words}.`);
    this.keepPath(shot);
    this.sounds.play(mood);
    this.refresh();
  }

  /** Turns a wheel until this point of it is under the pointer. @param {Pair} point @param {number} share of the spin */
  spin(point, share) {
    const { table } = this;
    const middle = this.evening.board.picture.wheel?.middle ?? [0, 0];
    table.turn = 0;
    const [x, y] = table.onScreen(point);
    const [middleX, middleY] = table.fromPicture(middle);
    const whole = 2 * Math.PI;
    const left = -Math.atan2(x - middleX, middleY - y) - this.firstTurn;
    const turning = WHEEL_TURNS * whole + left - whole * Math.floor(left / whole);
    table.turn = this.firstTurn + turning * (1 - (1 - share) ** 2.5);
  }

  /** @param {Shot} shot */
  keepPath({ path, landing }) {
    if (!this.engine || !landing || !path.length) return;
    const { outcomes, slots } = this.evening.board;
    const points = this.table.along(path, 0, landing.time, Math.max(0.04, landing.time / 200));
    this.paths = [
      ...this.paths.slice(1 - MOST_PATHS),
      { points, color: `${outcomes[slots[landing.slot].outcome].color}99` },
    ];
  }

  /** The start of a shot with no wobble. @param {Launch} aim */
  guideFor(aim) {
    const guide = this.engine && new MarbleShot(this.engine, aim, true);
    guide?.work();
    return guide?.path ?? [];
  }

  draw() {
    const { table, shot, clock, result, engine, evening, control } = this;
    table.begin();
    if (isChecked("paths") && !this.isPouringUnseen) {
      for (const { points, color } of this.paths) table.drawPath(points, 1.2, color);
    }
    if (engine) table.drawLauncher(control, shot ? [] : this.guideFor(control.aim), !shot);
    const hasPoured = evening.showers.games || this.shower.total;
    if (hasPoured && !this.isPouringUnseen) table.drawCounts(evening.counts, !evening.isHidden);
    for (const each of this.shower.falling) {
      if (engine) table.drawMarble(each.shot.path, each.age, 0.7);
      else table.drawDart(each.shot.path[1], each.age / 0.5);
    }
    if (shot && engine) {
      table.drawPath(table.along(shot.path, Math.max(0, clock - 0.25), clock, 0.02), 4, "#9fd0ff66");
      table.drawMarble(shot.path, clock);
    } else if (shot && control.kind === "dart") table.drawDart(shot.path[1], clock / shot.path[1].time);
    if (result && result.age < RESULT_SECONDS) table.drawResult(result, result.age, this.calm.matches);
  }
}
