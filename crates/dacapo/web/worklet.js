// Runs the game's own mixer on the audio thread. `src/soundtrack/worklet.rs` has the other half.

/** @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(rate: number) => void} dacapo_mixer_open
 * @property {(length: number) => number} dacapo_mixer_mail
 * @property {() => number} dacapo_mixer_take
 * @property {(frames: number) => number} dacapo_mixer_render */

class Mixer extends AudioWorkletProcessor {
  /** @param {{ processorOptions: { program: WebAssembly.Module } }} options */
  constructor({ processorOptions: { program } }) {
    super();
    // The mixer calls nothing outside itself, so any function will do for what the game imports.
    const unused = new Proxy({}, { get: () => () => {} });
    const { exports } = new WebAssembly.Instance(program, new Proxy({}, { get: () => unused }));
    this.game = /** @type {Exports} */ (/** @type {unknown} */ (exports));
    this.game.dacapo_mixer_open(sampleRate);
    this.port.onmessage = ({ data }) => {
      this.mail(data.length).set(data);
      this.port.postMessage(this.mail(this.game.dacapo_mixer_take()).slice());
    };
  }

  /** @param {number} length */
  mail(length) {
    const address = this.game.dacapo_mixer_mail(length);
    return new Uint8Array(this.game.memory.buffer, address, length);
  }

  /** @param {Float32Array[][]} _ @param {Float32Array[][]} outputs */
  process(_, [[left, right]]) {
    const address = this.game.dacapo_mixer_render(left.length);
    const frames = new Float32Array(this.game.memory.buffer, address, 2 * left.length);
    for (let frame = 0; frame < left.length; frame++) {
      left[frame] = frames[2 * frame];
      right[frame] = frames[2 * frame + 1];
    }
    return true;
  }
}

registerProcessor("dacapo", Mixer);
