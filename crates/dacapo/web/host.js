// What the engine asks of the page. `src/platform/web.rs` and `src/soundtrack/worklet.rs` declare these.
import { silence } from "./sound.js";

export { canStore, get, nextFailure, put } from "./storage.js";
export { sendSound, soundRate, startSound, takeReceipt } from "./sound.js";
import { openStorage } from "./storage.js";

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag */
export function element(tag) {
  return /** @type {HTMLElementTagNameMap[T]} */ (document.querySelector(tag));
}

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const query = new URLSearchParams(location.search);
let stopped = false;

export const canvas = () => element("canvas");
// An iPhone has no full screen for a canvas, and winit calls these without looking.
if (!("webkitRequestFullscreen" in canvas())) Object.assign(canvas(), { webkitRequestFullscreen() {} });
if (!("webkitExitFullscreen" in document)) Object.assign(document, { webkitExitFullscreen() {} });
export const parameters = () => [...query].map(([name, value]) => (value ? `${name}=${value}` : name));
/** @param {string} line */
export const print = (line) => console.log(line);
/** @param {string} line */
export const warn = (line) => console.warn(line);

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** Covers the game with a message, for good. @param {string} heading @param {string} detail */
export function stop(heading, detail) {
  if (stopped) return;
  stopped = true;
  if (detail) console.error(detail);
  silence();
  if (document.fullscreenElement) void document.exitFullscreen();
  element("h1").textContent = heading;
  element("pre").textContent = detail;
  element("progress").hidden = true;
  element("button").hidden = cover.hidden = false;
  element("button").onclick = () => location.reload();
}

// A trap that no panic announced, such as running out of memory.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) stop("The game has crashed", String(error));
});

/** Called after each frame. @param {string} state @param {number} score @param {number} tick */
export function report(state, score, tick) {
  const { dataset } = canvas();
  if (stopped || (dataset.state === state && dataset.score === String(score))) return;
  Object.assign(dataset, { state, score, tick });
  cover.hidden = true;
}

export const languages = () => [...navigator.languages];

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @param {string} name */
export const fetched = (name) => files.get(name);

/** Gets ready all that the game reads as it starts. @param {string} game */
export async function open(game) {
  for (const name of [...query.getAll("replay"), ...query.getAll("open"), ...query.getAll("song")]) {
    // An address can name only this site's files.
    const response = await fetch(name, { mode: "same-origin" }).catch(() => undefined);
    if (response?.ok) files.set(name, new Uint8Array(await response.arrayBuffer()));
  }
  await openStorage(game, () => (element("pre").textContent = "This game is open in another tab. Close that to play here."));
  element("pre").textContent = "";
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What the player has dropped or chosen. @type {[string, Uint8Array][]} */
const given = [];
export const nextFileName = () => given[0]?.[0];
export const takeFile = () => given.shift()?.[1];

/** @param {FileList | null | undefined} list */
async function receive(list) {
  const file = list?.[0];
  if (file) given.push([file.name, new Uint8Array(await file.arrayBuffer())]);
  canvas().focus();
}

export function askForFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => receive(input.files);
  input.click();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void receive(event.dataTransfer?.files);
});

/** @param {string} text */
export const copy = (text) => void navigator.clipboard?.writeText(text).catch(warn);

/** @type {string[]} */
const pasted = [];
export const takePasted = () => pasted.shift();
addEventListener("paste", (event) => pasted.push(event.clipboardData?.getData("text") ?? ""));

/** The canvas's size in CSS pixels. */
export function size() {
  const { width, height } = canvas().getBoundingClientRect();
  return Float32Array.of(width, height);
}

/** What a notch or a system bar takes from the left, top, right and bottom, in CSS pixels. */
export function insets() {
  const style = getComputedStyle(/** @type {HTMLElement} */ (document.getElementById("safe")));
  return Float32Array.from([style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom], parseFloat);
}

let restored = false;
let lost = false;
canvas().addEventListener("webglcontextlost", (event) => {
  event.preventDefault();
  lost = true;
});
canvas().addEventListener("webglcontextrestored", () => ([lost, restored] = [false, true]));
export const isLost = () => lost;

export function wasRestored() {
  const was = restored;
  restored = false;
  return was;
}

// The game takes every key but the browser's own: reloading, its tools, and the shortcuts with Ctrl. With Cmd held, a
// key's release never comes, so those are all the browser's.
addEventListener(
  "keydown",
  (event) => {
    const shortcut = event.metaKey || (event.ctrlKey && /^[rlv+\-=0]$/i.test(event.key));
    if (shortcut || event.key === "F12") event.stopPropagation();
  },
  { capture: true },
);
