// Opens each path of a site in Chromium, and prints what it found there as JSON.
//
//     node look.mjs CHROMIUM URL PATH...
import { chromium } from "playwright-core";

const [executablePath, site, ...paths] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
page.setDefaultTimeout(120_000);

const sights = {};
for (const path of paths) {
  await page.goto(site + path);
  if (path.includes("/ordinary/")) {
    sights[path] = { screenshot: (await page.screenshot()).toString("base64") };
  } else if (path.includes("/scripted/")) {
    // Time for what follows the load event. The same file with no defense shows that it is enough.
    await page.waitForTimeout(150);
    sights[path] = { ran: await page.evaluate(() => document.documentElement.id === "ran") };
  } else {
    let player;
    do {
      player = await page.evaluate(() => {
        const { duration, error } = document.querySelector("audio, video");
        return { seconds: duration || 0, failed: Boolean(error) };
      });
    } while (!player.seconds && !player.failed);
    sights[path] = player;
  }
}
await browser.close();
console.log(JSON.stringify(sights));
