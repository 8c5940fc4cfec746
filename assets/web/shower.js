// Many free shots at random. They are worked out a few milliseconds at a time, and only some are drawn.

/** @import { Evening } from "./evening.js" */
/** @import { Shot } from "./shots.js" */

const MOST_DRAWN = 150;
const POURING_SECONDS = 4;
const WORK_MILLISECONDS = 8;

export class Shower {
  /** @param {Evening} evening @param {(isDrawn: boolean) => Shot} newShot @param {(shot: Shot) => void} onLanding */
  constructor(evening, newShot, onLanding) {
    this.evening = evening;
    this.newShot = newShot;
    this.onLanding = onLanding;
    this.total = this.done = this.clock = 0;
    /** @type {Shot | null} */
    this.shot = null;
    /** @type {{ shot: Shot, age: number }[]} */
    this.falling = [];
  }

  /** @param {number} count */
  pour(count) {
    this.total = Math.max(count, this.total - this.done);
    this.done = 0;
    this.clock = 0;
  }

  get isPouring() {
    return this.done < this.total || this.falling.length > 0;
  }

  /** With no end of seconds, no marble is left in the air. @param {number} seconds */
  advance(seconds) {
    this.clock += seconds;
    const due = Math.min(this.total, Math.ceil(this.clock * Math.max(5, this.total / POURING_SECONDS)));
    const deadline = performance.now() + WORK_MILLISECONDS;
    const oneIn = Math.ceil(this.total / MOST_DRAWN);
    while (this.done < due && performance.now() < deadline) {
      this.shot ??= this.newShot(this.done % oneIn === 0);
      this.shot.work();
      if (!this.shot.landing) continue;
      // Games take the shots in the order of their launches. Quick ones land first, and would not be a fair mix.
      this.evening.addShower(this.shot, this.shot.landing);
      this.falling.push({ shot: this.shot, age: this.shot.path.length ? 0 : Infinity });
      this.shot = null;
      this.done = this.done + 1;
    }
    this.falling = this.falling.filter((each) => {
      const { landing } = each.shot;
      each.age += seconds;
      if (!landing || each.age < landing.time) return true;
      this.evening.count(landing);
      this.onLanding(each.shot);
      return false;
    });
  }

  /** Counts the marbles that are under way, and drops the rest. */
  stop() {
    this.total = this.done;
    this.advance(Infinity);
  }
}
