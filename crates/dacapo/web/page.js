// Fetches the game, with a bar that shows how far that has got; unpacks it; and starts it.
import start from "./game.js";
import { element, stop } from "./host.js";

/** @typedef {object} Unpacker
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} dacapo_packed
 * @property {(length: number) => number} dacapo_unpack */

const bar = element("progress");

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  const counted = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counted)).arrayBuffer();
}

async function load() {
  const [unpacker, packed] = await Promise.all([download("unpack.wasm"), download("game.bin")]);
  const { instance } = await WebAssembly.instantiate(unpacker);
  const { memory, dacapo_packed, dacapo_unpack } = /** @type {Unpacker} */ (/** @type {unknown} */ (instance.exports));
  const room = dacapo_packed(packed.byteLength);
  new Uint8Array(memory.buffer).set(new Uint8Array(packed), room);
  // An LZMA file gives its unpacked length after five bytes.
  const length = new DataView(packed).getUint32(5, true);
  const game = dacapo_unpack(length);
  if (!game) throw new Error("game.bin is damaged");
  await start({ module_or_path: new Uint8Array(memory.buffer, game, length) });
}

load().then(
  // A page in a frame, or on plain HTTP, may have no service workers. It then needs the network each time.
  () => navigator.serviceWorker?.register("offline.js").catch(console.warn),
  (error) => stop("The game can't start", String(error)),
);
