// What wasm-bindgen makes of the game.
export default function start(options: { module_or_path: Uint8Array }): Promise<unknown>;
