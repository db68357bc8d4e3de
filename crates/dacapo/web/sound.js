// The audio thread, which a browser lets run only after a gesture.

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioWorkletNode | undefined} */
let mixer;
/** @type {Uint8Array | undefined} */
let receipt;

function wake() {
  if (context && context.state !== "closed") void (document.hidden ? context.suspend() : context.resume());
}

for (const gesture of ["pointerup", "pointerdown", "touchend", "keydown", "gamepadconnected", "visibilitychange"]) {
  addEventListener(gesture, wake, { capture: true });
}

/** @param {WebAssembly.Module} program */
export function startSound(program) {
  const start = async () => {
    context = new AudioContext();
    await context.audioWorklet.addModule("worklet.js");
    mixer = new AudioWorkletNode(context, "dacapo", { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { program } });
    mixer.port.onmessage = ({ data }) => (receipt = data);
    mixer.connect(context.destination);
  };
  start().catch((cause) => console.warn(`there is no sound: ${cause}`));
}

export const soundRate = () => (mixer && context?.state === "running" ? context.sampleRate : undefined);

/** @param {Uint8Array<ArrayBuffer>} letters */
export function sendSound(letters) {
  if (letters.length) mixer?.port.postMessage(letters, [letters.buffer]);
}

export function takeReceipt() {
  const latest = receipt;
  receipt = undefined;
  return latest;
}

export function silence() {
  if (context?.state !== "closed") void context?.close();
}
