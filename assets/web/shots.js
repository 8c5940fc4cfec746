// One shot of a marble or a dart, with the path that is drawn for it.

/** @import { Board, Darts, Launch, Pair } from "./board.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Landing } from "./kernels.js" */
import { kernels } from "./kernels.js";

/**
 * In the board's units. `blow` is how much a knock has just changed the velocity, in metres a second.
 * @typedef {{ time: number, x: number, y: number, height: number, across: number, up: number, blow: number }} Moment
 * @typedef {MarbleShot | DartShot} Shot
 */

/** @param {Pair} range */
const anyIn = ([low, high]) => low + Math.random() * (high - low);

/**
 * The aim as a hand really shoots it. The casual hand takes no notice of the aim.
 * @param {Engine} engine @param {string} hand @param {Launch} aim @returns {Launch}
 */
export function launchOf({ rolling: { launcher, hands } }, hand, aim) {
  const { angle, speed, place } =
    hand === "casual"
      ? { angle: anyIn(launcher.angle), speed: anyIn(launcher.speed), place: anyIn([0, launcher.length]) }
      : aim;
  const shares = Array.from({ length: 4 }, Math.random);
  const shot = kernels.wobbled(angle, speed, place, hands[hand], launcher.length, shares);
  return { angle: portable(shot[0]), speed: shot[1], place: shot[2] };
}

/**
 * Sines differ in their last bit between programs, and pegs magnify that. A start rounds them to 15 digits, so
 * this moves an angle by millionths of a degree, until they round alike everywhere. The moves are random, since
 * at some angles an even step never changes the rounding.
 * @param {number} angle @returns {number}
 */
function portable(angle) {
  for (let tried = angle; ; tried = angle + Math.random() * 1e-5) {
    const radians = tried * (Math.PI / 180);
    const digits = [Math.sin(radians) * 1e15, Math.cos(radians) * 1e15];
    if (digits.every((each) => Math.abs(each - Math.round(each)) < 0.2)) return tried;
  }
}

export class MarbleShot {
  /** @param {Engine} engine @param {Launch} launch @param {boolean} isDrawn */
  constructor(engine, launch, isDrawn) {
    this.engine = engine;
    this.launch = launch;
    this.marble = engine.place(engine.startOf(launch));
    /** @type {Landing | null} */
    this.landing = null;
    /** @type {Moment[]} */
    this.path = [];
    if (isDrawn) this.note();
  }

  /** Does a little more of the work, so that the longest shot never holds up the page. */
  work() {
    if (!this.path.length) {
      this.landing = this.engine.roll(this.marble, 2000);
      return;
    }
    for (let step = 0; step < 200 && !this.landing; step++) {
      this.landing = this.engine.roll(this.marble, 1);
      this.note();
    }
  }

  note() {
    const { marble, engine } = this;
    const { setting, rolling } = engine;
    const last = this.path.at(-1);
    const [x, y] = kernels.onTable(setting, marble.x, marble.y).map((each) => each / rolling.metres);
    const velocity = kernels.onTable(setting, marble.velocity_x, marble.velocity_y);
    const [across, up] = velocity.map((each) => each / rolling.metres);
    // Less the most that gravity could have done in the time.
    const change = last ? Math.hypot(across - last.across, up - last.up) * rolling.metres : 0;
    const blow = Math.max(0, change - 10 * (marble.time - (last?.time ?? 0)));
    const height = ((marble.z ?? setting.radius) - setting.radius) / rolling.metres;
    this.path.push({ time: marble.time, x, y, height, across, up, blow });
  }
}

export class DartShot {
  /** @param {Board} board @param {Darts} darts @param {boolean} isDrawn */
  constructor({ slots }, { places, seconds }, isDrawn) {
    // The misses take whatever share the slots leave.
    let slot = slots.length - 1;
    for (let left = Math.random(); slot && left >= slots[slot].area; slot--) left -= slots[slot].area;
    const known = places[slot] ?? [slots[slot].at];
    const [x, y] = known[Math.floor(Math.random() * known.length)];
    /** @type {Launch | null} */
    this.launch = null;
    /** @type {Landing} */
    this.landing = { slot, ending: kernels.ENDINGS.indexOf(slot ? "slot" : "gutter"), time: seconds, x, y };
    /** @type {Moment[]} */
    this.path = (isDrawn ? [0, seconds] : []).map((time) => ({ time, x, y, height: 0, across: 0, up: 0, blow: 0 }));
  }

  work() {}
}

/**
 * Where it is at a time: on the parabola that leaves one moment at its velocity and arrives at the next.
 * @param {Moment[]} path @param {number} time
 */
export function positionAt(path, time) {
  let [low, high] = [0, path.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (path[middle].time <= time) low = middle;
    else high = middle;
  }
  const from = path[low];
  const to = path[high];
  if (time >= to.time) return to;
  const share = Math.max(0, (time - from.time) / (to.time - from.time));
  const bulge = (to.time - from.time) * share * (1 - share);
  return {
    x: from.x + from.across * bulge + (to.x - from.x) * share ** 2,
    y: from.y + from.up * bulge + (to.y - from.y) * share ** 2,
    height: from.height + (to.height - from.height) * share,
  };
}
