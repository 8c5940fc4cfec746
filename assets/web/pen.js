// A few strokes on a canvas, in CSS pixels, and the game's colours.

/** @import { Pair } from "./board.js" */

export const COLORS = {
  night: "#090c20",
  brass: "#e8be68",
  steel: "#cdd6e8",
  darkSteel: "#464e68",
  gold: "#ffce54",
  jackpot: "#ffce54",
  win: "#70e8b6",
  nothing: "#c9d0ee",
  loss: "#ff807a",
  retry: "#7ad0ff",
};

/** @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius @param {string | CanvasGradient} fill */
export function disc(pen, [x, y], radius, fill) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {string} color @param {Pair[]} points */
export function stroke(pen, width, color, ...points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.lineWidth = width;
  pen.strokeStyle = color;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius @param {string} color */
export function glow(pen, at, radius, color) {
  const light = pen.createRadialGradient(...at, 0, ...at, radius);
  light.addColorStop(0, `${color}ee`);
  light.addColorStop(1, `${color}00`);
  disc(pen, at, radius, light);
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} at @param {number} radius */
export function glassMarble(pen, [x, y], radius) {
  const glass = pen.createRadialGradient(x - radius * 0.35, y - radius * 0.4, 0, x, y, radius);
  ["#ffffff", "#cfe6ff", "#6fa8f0", "#2b4fa8"].forEach((color, stop) => {
    glass.addColorStop(stop / 3, color);
  });
  disc(pen, [x, y], radius, glass);
}

/**
 * Words on a rounded label, about its middle.
 * @param {CanvasRenderingContext2D} pen @param {string} words @param {Pair} at @param {number} size
 * @param {string} ink @param {string} ground
 */
export function label(pen, words, [x, y], size, ink, ground) {
  pen.font = `700 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const most = pen.canvas.clientWidth - 2 * size;
  const width = Math.min(pen.measureText(words).width, most) + size * 0.7;
  const middle = Math.min(Math.max(x, width / 2), pen.canvas.clientWidth - width / 2);
  pen.beginPath();
  pen.roundRect(middle - width / 2, y - size * 0.65, width, size * 1.3, size * 0.35);
  pen.fillStyle = ground;
  pen.fill();
  pen.fillStyle = ink;
  pen.fillText(words, middle, y + size * 0.05, most);
}
