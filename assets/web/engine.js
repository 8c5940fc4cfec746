// Loads a board's tables for the translated engines, and steps one marble at a time. No physics is here.

/** @import { Launch, Launcher, Pair, Rolling } from "./board.js" */
/** @import { Course, Landing, Marble, Start } from "./kernels.js" */
import { kernels } from "./kernels.js";

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
}

/**
 * A numpy table's rows. Every field has eight bytes, and no whole number needs more than the first four.
 * @template {object} Row
 * @param {{ new (): Row, fields: Record<string, string> }} Kind
 * @param {ArrayBuffer} bytes
 */
function rowsOf(Kind, bytes) {
  const view = new DataView(bytes);
  const fields = Object.entries(Kind.fields);
  const rows = [];
  for (let at = 0; at < bytes.byteLength; ) {
    const row = new Kind();
    for (const [name, type] of fields) {
      Reflect.set(row, name, type === "float" ? view.getFloat64(at, true) : view.getInt32(at, true));
      at += 8;
    }
    rows.push(row);
  }
  return rows;
}

/** @param {Launcher} launcher @param {number} place @returns {Pair} */
export function pointAt({ at, to, length }, place) {
  if (!to || !length) return at;
  return [at[0] + (place / length) * (to[0] - at[0]), at[1] + (place / length) * (to[1] - at[1])];
}

export class Engine {
  /** @param {Rolling} rolling */
  static async load(rolling) {
    const tables = Object.entries(rolling.tables).map(async ([name, text]) => {
      const stream = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
      return [name, await new Response(stream).arrayBuffer()];
    });
    return new Engine(rolling, Object.fromEntries(await Promise.all(tables)));
  }

  /** @param {Rolling} rolling @param {Record<string, ArrayBuffer>} tables */
  constructor(rolling, tables) {
    this.rolling = rolling;
    this.course = /** @type {Course} */ ({
      settings: rowsOf(kernels.Setting, tables.settings),
      boundaries: rowsOf(kernels.Boundary, tables.boundaries),
      holes: rowsOf(kernels.Hole, tables.holes),
      cells: rowsOf(kernels.Cell, tables.cells),
      near_boundaries: new Int32Array(tables.near_boundaries),
      near_holes: new Int32Array(tables.near_holes),
    });
    this.setting = this.course.settings[0];
    /** A flat board has none. */
    this.world = rowsOf(kernels.World, tables.worlds).at(0);
    this.contacts = Array.from({ length: kernels.MOST_CONTACTS }, () => new kernels.Contact());
  }

  /** @param {Launch} launch */
  startOf({ angle, speed, place }) {
    const start = new kernels.Start();
    const { launcher, metres } = this.rolling;
    const { uphill_x, uphill_y } = this.setting;
    const fields = kernels.startOf(...pointAt(launcher, place), angle, speed, metres, uphill_x, uphill_y);
    [start.x, start.y, start.velocity_x, start.velocity_y] = fields;
    return start;
  }

  /** @param {Start} start */
  place(start) {
    const marble = this.world ? new kernels.Ball() : new kernels.FastMarble();
    if (this.world) kernels.placeSolid(this.course, this.world, marble, start);
    else kernels.placeFlat(this.course, marble, start);
    return marble;
  }

  /**
   * Takes up to so many steps. Returns the landing once there is one.
   * @param {Marble} marble @param {number} steps @returns {Landing | null}
   */
  roll(marble, steps) {
    for (let step = 0; step < steps && marble.ending === kernels.ROLLING; step++) {
      if (this.world) kernels.stepSolid(this.course, this.world, marble, this.contacts);
      else kernels.stepFlat(this.course, marble);
    }
    if (marble.ending === kernels.ROLLING) return null;
    const landing = new kernels.Landing();
    kernels.record(this.setting, marble, landing);
    return landing;
  }
}
