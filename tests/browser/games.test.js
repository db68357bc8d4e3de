// The games in a real browser. `cargo xtask browser` builds them into $GAMES and runs this.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, serve } from "./chromium.js";
import { Player, eventually } from "./player.js";

/** @typedef {import("./player.js").Point} Point */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

const GAMES = process.env.GAMES ?? assert.fail("run this with `cargo xtask browser`");
const [host, webgpu, webgl2] = await Promise.all([serve(GAMES), launch(true), launch(false)]);
const browsers = { webgpu, webgl2 };
after(() => Promise.all([webgpu.close(), webgl2.close(), host.close()]));

/** @type {Device} */
const DESK = { viewport: { width: 640, height: 480 } };
/** @type {Device} */
const UPRIGHT = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** @type {Device} */
const SIDEWAYS = { ...UPRIGHT, viewport: { width: 740, height: 360 } };
/** @type {Record<string, Point>} */
const SIZES = { jumper: [480, 720], blockdash: [960, 600], trial: [200, 120] };

/** Runs a test with a page of its own, on which nothing may go wrong unnoticed.
 * @param {string} name @param {string} address @param {Device & { backend?: "webgpu" | "webgl2", script?: () => void, site?: string }} options
 * @param {(player: Player) => Promise<void>} play */
function visit(name, address, { backend = "webgl2", script, site = host.url, ...device }, play) {
  test(name, async () => {
    const context = await browsers[backend].newContext(device);
    try {
      const player = new Player(await context.newPage(), SIZES[address.split(/[-/]/)[0]]);
      if (script) await context.addInitScript(script);
      await player.page.goto(`${site}/${address}`);
      await play(player);
      assert.deepEqual(player.errors, []);
    } catch (failure) {
      await context.pages().at(-1)?.screenshot({ path: join(GAMES, `failed-${name.replace(/\W+/g, "-")}.png`) });
      throw failure;
    } finally {
      await context.close();
    }
  });
}

/** @param {Player} player */
async function title(player) {
  await eventually("the start", async () => (await player.report()).state);
  await player.reach("title");
  await player.frames(20);
}

/** Reloads in the middle of a game, and finds it where it was. @param {Player} player @param {() => Promise<void>} resume */
async function reloadAndResume(player, resume) {
  const before = await player.report();
  await player.page.reload();
  await title(player);
  const saved = await player.report();
  assert.ok(saved.score >= before.score && saved.tick >= before.tick && saved.tick > 0, JSON.stringify([before, saved]));
  await resume();
  assert.deepEqual(await player.reach("play"), { ...saved, state: "play" });
}

/** @param {Player} player @param {string} backend */
async function assertBackend(player, backend) {
  assert.ok(await player.page.locator("canvas").evaluate((canvas, kind) => !!(/** @type {HTMLCanvasElement} */ (canvas).getContext(kind)), backend));
}

// Each game is played by keys on one back end and by touch on the other, and one of each pair is built without LTO.
for (const [backend, build, hands] of /** @type {const} */ ([["webgpu", "jumper", "keys"], ["webgl2", "jumper-quick", "touch"]])) {
  visit(`${build} by ${hands} on ${backend}`, `${build}/?seed=1`, { backend, ...(hands === "keys" ? DESK : UPRIGHT) }, async (player) => {
    const choose = () => (hands === "keys" ? player.press("Enter") : player.tap([140, 265]));
    await title(player);
    await assertBackend(player, backend);
    await player.sees([[120, 265], 0xffd23f], [[120, 318], 0x14938a], [[20, 4], 0x5fb8f0]);
    await choose();
    await player.reach("play");
    await (hands === "keys" ? player.page.keyboard.down("ArrowRight") : player.touch([400, 600]));
    await eventually("a climb", async () => (await player.report()).score >= 15);
    await (hands === "keys" ? player.page.keyboard.up("ArrowRight") : player.touch());
    // As when the page closes before the database has taken its last save.
    if (hands === "touch") await player.page.evaluate(() => void (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
    await reloadAndResume(player, choose);
    assert.deepEqual(await player.page.evaluate(() => [scrollX, scrollY, document.title]), [0, 0, "Jumper"]);
  });
}

for (const [backend, hands] of /** @type {const} */ ([["webgl2", "keys"], ["webgpu", "touch"]])) {
  visit(`blockdash-quick by ${hands} on ${backend}`, "blockdash-quick/?seed=1", { backend, ...(hands === "keys" ? DESK : SIDEWAYS) }, async (player) => {
    /** @param {Point} point */
    const choose = (point) => (hands === "keys" ? player.press("Enter") : player.tap(point));
    await title(player);
    await assertBackend(player, backend);
    await player.sees([[330, 330], 0xffc940], [[330, 398], 0x4a459c], [[20, 4], 0x5aaff0]);
    await choose([340, 330]);
    await player.reach("start");
    await choose([297, 315]);
    await player.reach("play");
    await eventually("a combo", async () => {
      if (hands === "keys") {
        await player.page.keyboard.press("KeyX", { delay: 600 });
      } else {
        // One finger sweeps the whole lawn.
        for (const y of [160, 200, 240, 280, 320, 360]) for (const x of [200, 780]) await player.touch([x, y]).then(() => player.frames(2));
        await player.touch();
      }
      await player.frames(40);
      return (await player.report()).score >= 100;
    });
    await reloadAndResume(player, () => choose([340, 330]));
  });
}

test("Jumper downloads in at most 2 MB gzipped", (context) => {
  const folder = join(GAMES, "jumper");
  const size = readdirSync(folder).reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 2_000_000);
});

/** @param {Player} player @param {string} visibility */
function show(player, visibility) {
  return player.page.evaluate((value) => {
    Object.defineProperties(document, { visibilityState: { value, configurable: true }, hidden: { value: value === "hidden", configurable: true } });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, visibility);
}

visit("hiding the tab pauses and saves, each game has its own saves, and a second tab waits", "jumper/", DESK, async (player) => {
  await title(player);
  await player.press("Enter");
  await player.reach("play");
  await eventually("a score", async () => (await player.report()).score > 0);
  await show(player, "hidden");
  await show(player, "visible");
  const paused = await player.reach("pause");

  const other = new Player(await player.page.context().newPage(), SIZES.blockdash);
  await other.page.goto(`${host.url}/blockdash-quick/`);
  await title(other);
  assert.equal((await other.report()).score, 0);
  await other.page.goto(`${host.url}/jumper/`);
  await other.page.getByText("open in another tab").waitFor();
  await player.page.close();
  await title(other);
  assert.deepEqual(await other.report(), { ...paused, state: "title" });
});

visit("a score's replay is downloaded and opened, and a pad works the menus", "jumper/", { ...DESK, script: fakePad }, async (player) => {
  /** @param {number[]} buttons */
  const push = async (...buttons) => {
    for (const pressed of buttons.flatMap((button) => [button, -1])) {
      await player.page.evaluate((pressed) => Object.assign(window, { pressed }), pressed);
      await player.frames(4);
    }
  };
  const [SOUTH, START, UP, RIGHT, DOWN] = [0, 9, 12, 15, 13];
  await title(player);
  await push(SOUTH);
  await player.reach("play");
  await eventually("a score", async () => (await player.report()).score > 0);
  /** @type {[number[], string][]} */
  const steps = [[[START], "pause"], [[UP, SOUTH], "confirm"], [[RIGHT, SOUTH], "over"]];
  for (const [buttons, state] of steps) await push(...buttons).then(() => player.reach(state));
  await player.frames(40);
  await push(SOUTH);
  await player.frames(10);
  await push(DOWN, SOUTH);
  await player.reach("scores");
  await push(SOUTH);
  await player.reach("replay");
  const [download] = await Promise.all([player.page.waitForEvent("download"), push(RIGHT, RIGHT, SOUTH)]);
  assert.match(download.suggestedFilename(), /^Jumper-\d+-\w+\.replay$/);

  await player.press("Escape");
  await player.reach("scores");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.press("ArrowDown", "ArrowRight", "Enter")]);
  await chooser.setFiles(await download.path());
  await player.reach("replay");
  await player.press("Enter");
  await player.reach("watch");
});

function fakePad() {
  const pad = () => {
    const buttons = Array.from({ length: 17 }, (_, button) => button === Reflect.get(window, "pressed"));
    const state = buttons.map((pressed) => ({ pressed, touched: pressed, value: Number(pressed) }));
    return { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: performance.now(), axes: [0, 0, 0, 0], buttons: state };
  };
  Object.assign(navigator, { getGamepads: () => [pad()] });
}

const RED = /** @type {[Point, number]} */ ([[132, 22], 0xe8433f]);
const BLUE = /** @type {[Point, number]} */ ([[128, 22], 0x3f8fe8]);

visit("it follows turning, a notch and a lost surface, at full density and with two fingers", "trial/?option=talk=", UPRIGHT, async (player) => {
  const size = () => player.page.locator("canvas").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).height);
  await player.reach("play");
  await player.sees(RED, BLUE);
  assert.equal(await size(), 1480);
  const device = await player.page.context().newCDPSession(player.page);
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: (player.notch = 60) } });
  await player.page.setViewportSize({ width: 740, height: 360 });
  await player.sees(RED, BLUE, [[100, -5], 0x000000], [[100, 2], 0x3f8fe8]);
  assert.equal(await size(), 720);

  await player.page.locator("canvas").evaluate(async (canvas) => {
    const loser = /** @type {HTMLCanvasElement} */ (canvas).getContext("webgl2")?.getExtension("WEBGL_lose_context");
    loser?.loseContext();
    await new Promise((later) => setTimeout(later, 300));
    loser?.restoreContext();
  });
  await player.touch([20, 100]);
  await player.touch([20, 100], [150, 30]);
  await player.frames(3);
  await player.touch();
  await player.sees([RED[0], 0x52c254], BLUE);
});

for (const backend of /** @type {const} */ (["webgl2", "webgpu"])) {
  visit(`lights and materials draw on ${backend}`, "trial/?option=shade=yes", { ...DESK, backend }, async (player) => {
    await player.reach("play");
    await player.sees([[150, 30], 0xffd23f], BLUE, [[5, 100], 0x000000]);
  });
}

visit("F11 switches full screen, and the CPU renderer draws too", "trial/?renderer=cpu&utm_source=anywhere", DESK, async (player) => {
  await player.reach("play");
  await player.sees(RED, BLUE);
  await player.press("F11");
  await eventually("full screen", () => player.page.evaluate(() => !!document.fullscreenElement));
});

visit("a panic shows its message, and a title stays text", "trial/?option=fault=panic", DESK, async ({ page, errors }) => {
  await page.getByText("on purpose").waitFor();
  assert.ok(await page.getByRole("button", { name: "Start again" }).isVisible());
  assert.equal(await page.title(), "Trial <1>");
  errors.length = 0;

  const wanted = '</title><b>"Trial" & {{size}}';
  await page.route("**/game.bin", () => {});
  await page.context().route("**/game.bin", () => {});
  await page.reload();
  assert.ok(await page.getByRole("progressbar").isVisible());
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [wanted, wanted]);
  assert.equal(JSON.parse(readFileSync(join(GAMES, "trial/manifest.json"), "utf8")).name, wanted);
});

const passing = await serve(GAMES);
after(passing.close);

visit("it can be installed, and plays with the site gone", "jumper/", { ...UPRIGHT, site: passing.url }, async (player) => {
  await title(player);
  await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const device = await player.page.context().newCDPSession(player.page);
  const { installabilityErrors } = await device.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  passing.close();
  await player.page.reload();
  await title(player);
  await player.tap([140, 265]);
  await player.reach("play");
});

/** Puts a recorder beside the speakers. It keeps each block's peak, on the audio thread, where no stall can reach it. */
function eavesdrop() {
  const source = `registerProcessor("ear", class extends AudioWorkletProcessor {
    process([[left = []]]) { this.port.postMessage(left.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0)); return true; }
  })`;
  /** @type {number[]} */
  const peaks = [];
  const connect = AudioNode.prototype.connect;
  /** @this {AudioNode} @param {AudioNode} destination */
  async function tapped(destination) {
    Reflect.apply(connect, this, [destination]);
    await this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    const ear = new AudioWorkletNode(this.context, "ear", { numberOfOutputs: 0 });
    ear.port.onmessage = ({ data }) => peaks.push(data);
    Reflect.apply(connect, this, [ear]);
  }
  Object.assign(window, { peaks });
  Object.assign(AudioNode.prototype, { connect: tapped });
}

visit("sound starts on the first gesture, and music plays through a stall", "jumper/", { ...DESK, script: eavesdrop }, async (player) => {
  // Any other way of looking at the page would count as a gesture.
  const device = await player.page.context().newCDPSession(player.page);
  /** @param {string} expression */
  const peek = async (expression) => (await device.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  await eventually("the title", () => peek("document.querySelector('canvas').dataset.state === 'title'"));
  assert.equal(await peek("peaks.length"), 0);
  await player.page.keyboard.press("ArrowDown");
  await eventually("music", () => peek("peaks.slice(-200).filter((peak) => peak > 0.01).length === 200"));

  const first = await peek("peaks.length");
  await peek("for (const end = performance.now() + 400; performance.now() < end; );");
  await eventually("more sound", () => peek(`peaks.length > ${first + 400}`));
  assert.ok((await peek(`Math.min(...peaks.slice(${first}, ${first + 400}))`)) > 0.003);
});
