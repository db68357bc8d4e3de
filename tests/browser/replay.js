// node replay.js FOLDER REPLAY PICTURE: plays a replay that is in a game's folder, as `--headless --screenshot` does.
import { launch, serve } from "./chromium.js";

const [folder, replay, picture] = process.argv.slice(2);
const [host, browser] = await Promise.all([serve(folder), launch(false)]);
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const download = page.waitForEvent("download").then((download) => download.saveAs(picture));
  const said = page.waitForEvent("console", (message) => message.type() !== "warning");
  download.catch(() => {});
  await page.goto(`${host.url}/?headless&replay=${replay}&screenshot=last.png`);
  const message = await said;
  if (message.type() === "error") throw new Error(message.text());
  await download;
  console.log(message.text());
} finally {
  await browser.close();
  host.close();
}
