// Someone at a game's page.
import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** @typedef {[number, number]} Point In the game's own units. */

/** @template T @param {string} what @param {() => Promise<T>} look @returns {Promise<NonNullable<T>>} */
export async function eventually(what, look) {
  for (const end = Date.now() + 40_000; Date.now() < end; await new Promise((later) => setTimeout(later, 50))) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`it never happened: ${what}`);
}

export class Player {
  /** What the page has thrown, or logged as an error. @type {string[]} */
  errors = [];
  /** What a notch takes from the top. */
  notch = 0;
  /** @type {import("playwright-core").CDPSession | undefined} */
  fingers;

  /** @param {import("playwright-core").Page} page @param {Point} size */
  constructor(page, size) {
    this.page = page;
    this.size = size;
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  /** The state, and the game's score and tick when either of the first two last changed. */
  async report() {
    const { state, score, tick } = await this.page.locator("canvas").evaluate((canvas) => ({ ...canvas.dataset }));
    return { state, score: Number(score), tick: Number(tick) };
  }

  /** Waits for a state, and for it to have made its entrance. @param {string} state */
  async reach(state) {
    await eventually(`${state} ${this.errors}`, async () => (await this.report()).state === state);
    await this.frames(12);
    return this.report();
  }

  /** @param {number} count */
  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Where a point of the game is on the page. @param {Point} point */
  place([x, y]) {
    const { width, height } = /** @type {{ width: number, height: number }} */ (this.page.viewportSize());
    const scale = Math.min(width / this.size[0], (height - this.notch) / this.size[1]);
    return { x: width / 2 + (x - this.size[0] / 2) * scale, y: (height + this.notch) / 2 + (y - this.size[1] / 2) * scale };
  }

  /** @param {Point} point */
  async tap(point) {
    const { x, y } = this.place(point);
    await this.page.touchscreen.tap(x, y);
  }

  /** Has these fingers on the screen, and no others. @param {Point[]} points */
  async touch(...points) {
    this.fingers ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map((point, id) => ({ ...this.place(point), id }));
    await this.fingers.send("Input.dispatchTouchEvent", { type: points.length ? "touchStart" : "touchEnd", touchPoints });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  /** Waits until the screen has these colours, give or take 8 in a channel. @param {[Point, number][]} pixels */
  async sees(...pixels) {
    /** @type {string[]} */
    let found = [];
    const matches = async () => {
      const picture = PNG.sync.read(await this.page.screenshot({ scale: "css" }));
      const colours = pixels.map(([point]) => this.place(point)).map(({ x, y }) => picture.data.readUIntBE(4 * (Math.floor(y) * picture.width + Math.floor(x)), 3));
      found = colours.map((colour) => colour.toString(16));
      return colours.every((colour, at) => [0, 8, 16].every((shift) => Math.abs(((colour >> shift) & 255) - ((pixels[at][1] >> shift) & 255)) <= 8));
    };
    await eventually("the colours", matches).catch(() => assert.fail(`the pixels are ${found}`));
  }
}
