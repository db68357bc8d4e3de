// Times the games in a real browser, for `cargo xtask bench`, which builds them into $GAMES. Each line is a figure and what it is of.
import assert from "node:assert/strict";
import { launch, serve } from "./chromium.js";
import { Player } from "./player.js";

const [host, browser] = await Promise.all([serve(process.env.GAMES ?? assert.fail("run `cargo xtask bench`")), launch(false)]);

/** Notes when the first state shows, and how long each frame's script takes. */
function stopwatch() {
  const times = { started: 0, frames: /** @type {number[]} */ ([]) };
  const note = () => (times.started ||= performance.now());
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const began = performance.now();
      frame(now);
      // The test's own callbacks take no time.
      if (performance.now() - began > 0.05) times.frames.push(performance.now() - began);
    });
  Object.assign(window, { times });
}

/** @param {string} name @param {string} address */
async function visit(name, address) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 } });
  await context.addInitScript(stopwatch);
  const player = new Player(await context.newPage(), [640, 480]);
  await player.page.goto(`${host.url}/${address}`);
  await player.reach("play");
  await player.frames(120);
  /** @type {{ started: number, frames: number[] }} */
  const { started, frames } = await player.page.evaluate(() => Reflect.get(window, "times"));
  assert.deepEqual(player.errors, []);
  console.log(`${started} ${name}, from a first visit to its first frame`);
  console.log(`${frames.sort((one, other) => one - other)[frames.length >> 1]} ${name}, the script of a frame`);
  await context.close();
}

for (const renderer of ["gpu", "cpu"]) {
  await visit(`Jumper on the ${renderer}`, `jumper/?seed=1&bot&renderer=${renderer}`);
  for (const count of [1000, 10_000]) await visit(`${count} sprites on the ${renderer}`, `trial/?option=crowd=${count}&renderer=${renderer}`);
}
await Promise.all([browser.close(), host.close()]);
