// Fingers, the mouse and the keys, turned into an aim and a shot.

/** @import { Play } from "./play.js" */
import { clamp } from "./control.js";
import { pointAt } from "./engine.js";

/** In CSS pixels: a touch so near the launcher's line chooses a place on it. */
const NEAR_THE_LINE = 36;
const SHOWER_KEYS = new Map([1, 2, 3, 4].map((power) => [`Digit${power}`, 10 ** power]));
/** Rightward, harder, and along the line. */
const STEERING = new Map([
  ["ArrowLeft", [-1, 0, 0]],
  ["ArrowRight", [1, 0, 0]],
  ["ArrowUp", [0, 1, 0]],
  ["ArrowDown", [0, -1, 0]],
  ["KeyA", [0, 0, -1]],
  ["KeyD", [0, 0, 1]],
]);

/**
 * Listens until the signal. Returns a function that steers by the keys that are held, for so many seconds.
 * @param {Play} play @param {AbortSignal} signal
 */
export function listen(play, signal) {
  const { control, table } = play;
  const options = { signal };
  const { canvas } = table;
  const { launcher } = control;
  /** @type {Set<number[]>} */
  const held = new Set();

  /** @param {PointerEvent} event @param {boolean} isPress */
  function point(event, isPress) {
    const [x, y] = [event.offsetX, event.offsetY];
    if (launcher.to && (control.kind === "drop" || isPress)) {
      const [[left, top], [right, bottom]] = [launcher.at, launcher.to].map((end) => table.onScreen(end));
      const across = right - left;
      const down = bottom - top;
      const share = clamp(((x - left) * across + (y - top) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
      const isNear = Math.hypot(left + share * across - x, top + share * down - y) < NEAR_THE_LINE;
      if (isNear || control.kind === "drop") control.place = share * launcher.length;
    }
    if (control.kind === "chute") {
      const [fromX, fromY] = table.onScreen(pointAt(launcher, control.place));
      control.turnToward(x - fromX, fromY - y);
    }
    if (isPress) control.grab([x, y]);
    control.pullTo([x, y]);
    play.wake();
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    play.isHurried = play.shot !== null;
    if (!play.shot) point(event, true);
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    play.isHurried = false;
    if (control.release() && event.type === "pointerup") play.shoot();
    play.wake();
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const steering = STEERING.get(event.code);
    const shower = SHOWER_KEYS.get(event.code);
    // A control that has the focus keeps the keys that it uses.
    const owner = event.code === "Space" ? "input, button, summary" : "input:not([type=checkbox])";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(owner)) return;
    if (steering) {
      held.add(steering);
      if (!event.repeat) control.steer(steering[0] / 40, steering[1] / 40, steering[2] / 40); // the shortest tap counts
    } else if (event.code === "Space") {
      play.isHurried = play.shot !== null;
      if (!event.repeat) play.shoot();
    } else if (shower && !event.repeat) play.pour(shower);
    else if (event.code === "Escape") control.release();
    else return;
    event.preventDefault();
    play.wake();
  }

  /** @param {KeyboardEvent} event */
  function letGo(event) {
    held.delete(STEERING.get(event.code) ?? []);
    if (event.code === "Space") play.isHurried = false;
  }

  canvas.addEventListener("pointerdown", press, options);
  canvas.addEventListener("pointermove", (event) => event.isPrimary && point(event, false), options);
  canvas.addEventListener("pointerup", lift, options);
  canvas.addEventListener("pointercancel", lift, options);
  addEventListener("keydown", key, options);
  addEventListener("keyup", letGo, options);
  addEventListener("blur", () => held.clear(), options);

  return (/** @type {number} */ seconds) => {
    for (const [right, harder, along] of held) control.steer(right * seconds, harder * seconds, along * seconds);
    return held.size > 0;
  };
}
