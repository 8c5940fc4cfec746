// The slingshot, the plunger, the chute and the drop's claw. Each is drawn pointing up, about its marble.

/** @import { Pair } from "./board.js" */
/** @import { Control } from "./control.js" */
import { COLORS, disc, glassMarble, stroke } from "./pen.js";

/**
 * @param {CanvasRenderingContext2D} pen @param {Control} control @param {Pair} at
 * @param {number} turn radians clockwise, on the screen
 * @param {number} radius @param {boolean} isLoaded
 */
export function drawLauncher(pen, control, at, turn, radius, isLoaded) {
  const isSlack = !isLoaded || (control.grip && !control.isDrawn);
  const stretch = isSlack ? 0 : 5 + 20 * control.power;
  pen.save();
  pen.translate(...at);
  pen.rotate(control.kind === "drop" ? 0 : turn);
  if (control.kind === "slingshot") slingshot(pen, radius, stretch);
  else if (control.kind === "plunger") plunger(pen, radius, stretch);
  else if (control.kind === "chute") chute(pen, radius);
  else claw(pen, radius + (isLoaded ? 2 : 6), isLoaded ? 2.1 : 1.4);
  if (isLoaded) glassMarble(pen, [0, control.kind === "slingshot" ? stretch : 0], radius);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {number} radius @param {number} stretch */
function slingshot(pen, radius, stretch) {
  const fork = radius + 16;
  const pouch = stretch && stretch + radius;
  stroke(pen, 4.5 - stretch / 16, `hsl(${43 - 1.6 * stretch} 100% 69%)`, [-fork, 0], [0, pouch], [fork, 0]);
  for (const x of [-fork, fork]) {
    disc(pen, [x + 1, 2], 6.5, COLORS.night);
    disc(pen, [x, 0], 5.5, COLORS.brass);
    disc(pen, [x - 1.5, -1.5], 1.5, "#fff");
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} radius @param {number} stretch */
function plunger(pen, radius, stretch) {
  const head = radius + 2 + 0.4 * stretch;
  const collar = radius + 22;
  const knob = radius + 30 + 0.6 * stretch;
  const side = 0.85 * radius;
  stroke(pen, 4, COLORS.darkSteel, [0, head], [0, knob]);
  /** @type {Pair[]} */
  const coils = Array.from({ length: 10 }, (_, turn) => [side * (-1) ** turn, head + ((collar - head) * turn) / 9]);
  stroke(pen, 1.6, COLORS.steel, ...coils);
  for (const y of [head, collar]) stroke(pen, 4, COLORS.brass, [-side, y], [side, y]);
  disc(pen, [0, knob], 9, "#d6343c");
  disc(pen, [-3, knob - 3], 2.5, "#ffbeb4");
}

/** @param {CanvasRenderingContext2D} pen @param {number} radius */
function chute(pen, radius) {
  const side = radius + 2;
  disc(pen, [0, 0], radius + 10, COLORS.brass);
  disc(pen, [0, 0], radius + 7, COLORS.night);
  pen.fillStyle = COLORS.darkSteel;
  pen.fillRect(-side, -24, 2 * side, 38);
  stroke(pen, 3, COLORS.steel, [-side, -24], [-side, 14], [side, 14], [side, -24]);
}

/** @param {CanvasRenderingContext2D} pen @param {number} reach @param {number} radians to each side of the top */
function claw(pen, reach, radians) {
  pen.beginPath();
  pen.arc(0, 0, reach, -Math.PI / 2 - radians, -Math.PI / 2 + radians);
  pen.lineWidth = 3;
  pen.strokeStyle = COLORS.brass;
  pen.lineCap = "round";
  pen.stroke();
  disc(pen, [0, -reach - 4], 5, COLORS.loss);
}
