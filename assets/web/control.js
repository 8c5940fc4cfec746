// The aim that the player is making, with the control that suits the board's launcher.

/** @import { Board, Launch, Pair } from "./board.js" */

/** In CSS pixels. A lighter pull cancels the shot. */
const LIGHTEST_PULL = 16;
const FULL_PULL = 120;
const SWEEP_SECONDS = 2.5;
/** Degrees by which a pull may stray from the launcher's directions, and still be taken for the nearest. */
const LEEWAY = 45;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Control {
  /** @param {Board} board */
  constructor({ kind, rolling }) {
    this.kind = kind;
    this.launcher = rolling?.launcher ?? { at: [0, 0], to: null, angle: [0, 0], speed: [0, 0], length: 0 };
    this.middle = (this.launcher.angle[0] + this.launcher.angle[1]) / 2;
    this.angle = this.middle;
    this.power = 0.5;
    this.place = this.launcher.length / 2;
    this.isPulled = kind === "slingshot" || kind === "plunger";
    /** Where the finger went down, while it is held. @type {Pair | null} */
    this.grip = null;
    this.isDrawn = false;
  }

  /** @returns {Launch} */
  get aim() {
    const [slowest, fastest] = this.launcher.speed;
    return { angle: this.angle, speed: slowest + this.power * (fastest - slowest), place: this.place };
  }

  /** @param {Pair} point */
  grab(point) {
    this.grip = point;
    this.isDrawn = !this.isPulled;
  }

  /** The shot goes the opposite way to the pull. On a screen, y runs down. @param {Pair} point */
  pullTo([x, y]) {
    if (!this.grip || !this.isPulled) return;
    const [right, up] = [this.grip[0] - x, y - this.grip[1]];
    const length = Math.hypot(right, up);
    this.isDrawn = this.turnToward(right, up) <= LEEWAY && length >= LIGHTEST_PULL;
    this.power = clamp((length - LIGHTEST_PULL) / (FULL_PULL - LIGHTEST_PULL), 0, 1);
  }

  /** Returns by how many degrees that way is beyond the launcher's angles. @param {number} right @param {number} up */
  turnToward(right, up) {
    const turn = (Math.atan2(right, up) * 180) / Math.PI - this.middle;
    const bearing = this.middle + turn - 360 * Math.round(turn / 360);
    this.angle = clamp(bearing, ...this.launcher.angle);
    return Math.abs(bearing - this.angle);
  }

  /** Returns whether the pull was one that fires. */
  release() {
    const fires = this.isDrawn;
    this.grip = null;
    this.isDrawn = false;
    return fires;
  }

  /**
   * By so many seconds of holding keys. With a fixed angle, left and right choose the place too.
   * @param {number} rightward @param {number} harder @param {number} along
   */
  steer(rightward, harder, along) {
    const { angle, at, to, length } = this.launcher;
    const facing = Math.cos((this.middle * Math.PI) / 180) < 0 ? -1 : 1;
    this.angle = clamp(this.angle + (facing * rightward * (angle[1] - angle[0])) / SWEEP_SECONDS, ...angle);
    this.power = clamp(this.power + harder / SWEEP_SECONDS, 0, 1);
    const slide = along + (this.kind === "drop" || this.kind === "plunger" ? rightward : 0);
    const toRight = to && to[0] < at[0] ? -1 : 1;
    this.place = clamp(this.place + (toRight * slide * length) / SWEEP_SECONDS, 0, length);
  }
}
