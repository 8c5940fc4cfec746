// The desktop game's sounds. A browser lets them start only after a touch or a key.

import { isChecked } from "./dom.js";
import { fromBase64 } from "./engine.js";

export class Sounds {
  /** @param {Record<string, string>} files in base 64 */
  constructor(files) {
    this.files = files;
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    /** @type {Map<string, Promise<AudioBuffer>>} */
    this.decoded = new Map();
  }

  /** @param {string} name */
  async play(name, volume = 1) {
    if (!isChecked("sound")) return;
    this.context ??= new AudioContext();
    const { context } = this;
    const decoded = this.decoded.get(name) ?? context.decodeAudioData(fromBase64(this.files[name]).buffer);
    this.decoded.set(name, decoded);
    const source = new AudioBufferSourceNode(context, { buffer: await decoded });
    source.connect(new GainNode(context, { gain: Math.min(volume, 1) })).connect(context.destination);
    source.start();
  }
}
