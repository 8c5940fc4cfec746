// The table on its canvas: the painted board, and all that moves on it.

/** @import { Board, Mood, Pair } from "./board.js" */
/** @import { Control } from "./control.js" */
/** @import { Moment } from "./shots.js" */
import { clamp } from "./control.js";
import { pointAt } from "./engine.js";
import { kernels } from "./kernels.js";
import { drawLauncher } from "./launchers.js";
import { COLORS, disc, glassMarble, glow, label, stroke } from "./pen.js";
import { positionAt } from "./shots.js";

export const RESULT_SECONDS = 1.8;
/** In CSS pixels. A true marble would be a speck on a large table. */
const SMALLEST_MARBLE = 6;
const MOST_COUNTED_SLOTS = 60;

/** @param {string} url */
export async function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

export class Table {
  /**
   * @param {HTMLCanvasElement} canvas @param {Board} board @param {number} marble its radius, in the board's units
   * @param {HTMLImageElement[]} images the board, and a wheel's face if it has one
   */
  constructor(canvas, board, marble, images) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.board = board;
    this.marble = marble;
    this.images = images;
    /** From the picture's pixels to the canvas's CSS pixels. */
    this.fit = { zoom: 1, left: 0, top: 0 };
    /** Of a wheel, in radians clockwise. */
    this.turn = 0;
  }

  /** Fits the canvas to its room, and draws what stands still. */
  begin() {
    const { canvas, pen } = this;
    const { picture, kind, rolling } = this.board;
    const width = canvas.clientWidth;
    const height = canvas.clientHeight;
    const sharpness = Math.min(devicePixelRatio, 2);
    const size = [width, height].map((each) => Math.round(each * sharpness));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    pen.clearRect(0, 0, width, height);
    // A launcher that is pulled back reaches beyond the picture, away from where it points.
    const reach = kind === "plunger" ? 36 : kind === "slingshot" ? 28 : 0;
    const [leftmost, rightmost] = rolling?.launcher.angle ?? [0, 0];
    const bearing = ((leftmost + rightmost) / 2) * (Math.PI / 180);
    const aside = reach * Math.sin(bearing);
    const below = reach * Math.cos(bearing);
    const zooms = [(width - Math.abs(aside)) / picture.size[0], (height - Math.abs(below)) / picture.size[1]];
    const zoom = Math.max(0.01, Math.min(...zooms));
    const [across, down] = picture.size.map((each) => each * zoom);
    this.fit = { zoom, left: (width + aside - across) / 2, top: (height - below - down) / 2 };
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.images[0], this.fit.left, this.fit.top, across, down);
    if (!picture.wheel) return;
    const [x, y] = this.fromPicture(picture.wheel.middle);
    pen.save();
    pen.translate(x, y);
    pen.rotate(this.turn);
    pen.drawImage(this.images[1], this.fit.left - x, this.fit.top - y, across, down);
    pen.restore();
    const tip = y - picture.wheel.radius * zoom;
    stroke(pen, 3, "#fff", [x - 8, tip - 12], [x + 8, tip - 12], [x, tip + 12], [x - 8, tip - 12]);
    pen.fillStyle = "#fff";
    pen.fill();
  }

  /** @param {Pair} pixel @returns {Pair} */
  fromPicture([x, y]) {
    return [this.fit.left + x * this.fit.zoom, this.fit.top + y * this.fit.zoom];
  }

  /** A point of a wheel turns with it. @param {Pair} point @returns {Pair} */
  onScreen(point) {
    const { projection, wheel } = this.board.picture;
    const [x, y] = kernels.inPerspective(projection, ...point);
    if (!wheel) return this.fromPicture([x, y]);
    const across = x - wheel.middle[0];
    const down = y - wheel.middle[1];
    const cosine = Math.cos(this.turn);
    const sine = Math.sin(this.turn);
    return this.fromPicture([
      wheel.middle[0] + across * cosine - down * sine,
      wheel.middle[1] + across * sine + down * cosine,
    ]);
  }

  /** CSS pixels to one of the board's units, so far up the table. @param {number} y */
  scaleAt(y) {
    return kernels.inPerspective(this.board.picture.projection, 0, y)[2] * this.fit.zoom;
  }

  /** @param {number} y */
  radiusAt(y) {
    return Math.max(this.marble * this.scaleAt(y), SMALLEST_MARBLE);
  }

  /** @param {Moment[]} path @param {number} from @param {number} to @param {number} every seconds */
  along(path, from, to, every) {
    const times = Array.from({ length: Math.ceil((to - from) / every) + 1 }, (_, step) => from + step * every);
    const bends = path.filter(({ time, blow }) => blow > 0.02 && time > from).map(({ time }) => time);
    return [...times, ...bends]
      .map((time) => Math.min(time, to))
      .sort((one, other) => one - other)
      .map((time) => positionAt(path, time))
      .map(({ x, y }) => /** @type {Pair} */ ([x, y]));
  }

  /** @param {Pair[]} points @param {number} width @param {string} color */
  drawPath(points, width, color) {
    stroke(this.pen, width, color, ...points.map((each) => this.onScreen(each)));
  }

  /** @param {Control} control @param {Moment[]} guide the start of the shot, if it had no wobble @param {boolean} isLoaded */
  drawLauncher(control, guide, isLoaded) {
    const { pen } = this;
    const { launcher } = control;
    if (launcher.to) {
      this.drawPath([launcher.at, launcher.to], 3, COLORS.darkSteel);
      for (const end of [launcher.at, launcher.to]) disc(pen, this.onScreen(end), 4, COLORS.brass);
    }
    const [x, y] = pointAt(launcher, control.place);
    const radians = (control.angle * Math.PI) / 180;
    const from = this.onScreen([x, y]);
    const step = 1 / this.scaleAt(y);
    const ahead = this.onScreen([x + Math.sin(radians) * step, y + Math.cos(radians) * step]);
    if (isLoaded && (control.isDrawn || !control.grip)) this.drawGuide(guide, from, 70 + 100 * control.power);
    drawLauncher(pen, control, from, Math.atan2(ahead[0] - from[0], from[1] - ahead[1]), this.radiusAt(y), isLoaded);
  }

  /** @param {Moment[]} guide @param {Pair} from @param {number} reach in CSS pixels */
  drawGuide(guide, from, reach) {
    const end = (guide.find(({ blow }) => blow > 0.1) ?? guide.at(-1))?.time ?? 0;
    let last = from;
    let gone = 0;
    for (const point of this.along(guide, 0, Math.min(end, 1.5), 0.002)) {
      const dot = this.onScreen(point);
      const gap = Math.hypot(dot[0] - last[0], dot[1] - last[1]);
      if (gap < 11) continue;
      last = dot;
      gone = gone + gap;
      if (gone > reach) return;
      disc(this.pen, dot, 2.8 - (1.5 * gone) / reach, "#fff");
    }
  }

  /** It leaves its shadow in the air, and shrinks down a slot. @param {Moment[]} path @param {number} time */
  drawMarble(path, time, size = 1) {
    const { x, y, height } = positionAt(path, time);
    const [across, down] = this.onScreen([x, y]);
    const radii = clamp(height / this.marble, -2, 6);
    const radius = size * this.radiusAt(y) * (1 + radii * (radii < 0 ? 0.17 : 0.04));
    if (radii >= -0.01) disc(this.pen, [across + radius * 0.3, down + radius * 0.45], radius, "#0007");
    glassMarble(this.pen, [across, down - Math.max(0, radii) * radius * 0.5], radius);
  }

  /** @param {Moment} end @param {number} share of its flight */
  drawDart({ x, y }, share) {
    const [across, down] = this.onScreen([x, y]);
    const near = 1 - Math.min(share, 1);
    const tipY = down + 160 * near ** 2;
    const length = 16 + 40 * near;
    stroke(this.pen, 3 + 4 * near, COLORS.steel, [across, tipY], [across + length * 0.5, tipY + length]);
    disc(this.pen, [across + length * 0.5, tipY + length], 4 + 7 * near, COLORS.loss);
  }

  /** @param {number[]} counts by slot number @param {boolean} hasPredictions */
  drawCounts(counts, hasPredictions) {
    const { slots, picture } = this.board;
    const shots = counts.reduce((sum, count) => sum + count);
    const size = clamp(this.fit.zoom * 27, 9, 14);
    if (slots.length > MOST_COUNTED_SLOTS + 1) return;
    for (let number = 1; number < slots.length; number++) {
      const { at, radius, area } = slots[number];
      let [x, y] = this.onScreen(at);
      let down = Math.min(radius * this.scaleAt(at[1]), 20) + size * 0.5;
      if (picture.wheel) {
        // Nearer the hub, clear of the prize at the rim.
        const [hubX, hubY] = this.fromPicture(picture.wheel.middle);
        const share = (0.6 * picture.wheel.radius * this.fit.zoom) / (Math.hypot(x - hubX, y - hubY) || 1);
        x = hubX + share * (x - hubX);
        y = hubY + share * (y - hubY);
        down = -size * 0.65;
      }
      const top = Math.min(y + down, this.canvas.clientHeight - size * 2);
      label(this.pen, counts[number].toLocaleString("en"), [x, top], size, COLORS.night, COLORS.gold);
      const predicted = (area * shots).toLocaleString("en", { maximumFractionDigits: area * shots < 10 ? 1 : 0 });
      if (hasPredictions) label(this.pen, predicted, [x, top + size * 1.3], size, "#fff", "#090c20dd");
    }
  }

  /** @param {{ mood: Mood, words: string, at: Pair }} result @param {number} age @param {boolean} isCalm */
  drawResult({ mood, words, at }, age, isCalm) {
    const { pen } = this;
    const [x, y] = this.onScreen(at);
    const isJackpot = mood === "jackpot";
    pen.globalAlpha = clamp(3 * (RESULT_SECONDS - age), 0, 1);
    if (isJackpot || mood === "win") glow(pen, [x, y], isJackpot ? 70 : 40, COLORS[mood]);
    if (!isCalm && (isJackpot || mood === "win")) {
      this.board.picture.bulbs.forEach((bulb, index) => {
        if ((index + Math.floor(age * 3)) % 2) glow(pen, this.fromPicture(bulb), 13, COLORS.gold);
      });
      const reach = (isJackpot ? 230 : 80) * (1 - Math.exp(-3 * age));
      for (let spark = 1; spark < (isJackpot ? 90 : 24); spark++) {
        const way = spark * 2.4;
        const far = reach * (0.35 + 0.65 * ((spark * 0.618) % 1));
        const color = isJackpot ? `hsl(${spark * 47} 95% 68%)` : COLORS.win;
        disc(pen, [x + Math.cos(way) * far, y + Math.sin(way) * far + 40 * age ** 2], 2.4, color);
      }
    }
    const top = clamp(y - 34 - (isCalm ? 0 : 14 * age), 24, this.canvas.clientHeight - 24);
    label(pen, words, [x, top], isJackpot ? 30 : 21, COLORS[mood], "#090c20e6");
    pen.globalAlpha = 1;
  }
}
