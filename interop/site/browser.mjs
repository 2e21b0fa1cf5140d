// Runs one test script in Chromium, for browse() in browser_test.go. The script's default export is called with
//
//   page              a Playwright page whose base URL is the arcade
//   url, data         the arcade's address, and what the Go test passed
//   step(name)        has the Go test do something, and returns its answer
//   newPage(options)  another visitor, with cookies of their own
//   allow(pattern)    excuses console errors that match, such as /status of 403/
//   shoot(name, page) saves the page as it is at desktop and phone width, light and dark, if SCREENSHOTS names a
//                     folder; either way it fails if the page is wider than a phone
//
// Any console error, uncaught exception, dialog, breach of the content policy or request to another origin fails the run.

import assert from "node:assert/strict";
import path from "node:path";
import readline from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const desktop = { width: 1280, height: 800 };
const phone = { width: 390, height: 800 };

const input = readline.createInterface({ input: process.stdin });
const lines = input[Symbol.asyncIterator]();
const receive = async () => JSON.parse((await lines.next()).value);
const { url, data, chromium: executablePath } = await receive();

const browser = await chromium.launch({
  executablePath,
  timeout: 180_000,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const faults = [];
const allowed = [];

async function newPage(options = {}) {
  const context = await browser.newContext({ baseURL: url, viewport: desktop, locale: "en-GB", timezoneId: "UTC", ...options });
  // The limit is only there to end a test that has failed.
  context.setDefaultTimeout(90_000);
  // Chromium reports a breach of the policy as a console error.
  context.on("console", (m) => m.type() === "error" && faults.push(`${m.text()} (${m.location().url})`));
  context.on("weberror", (e) => faults.push(`uncaught: ${e.error().stack}`));
  context.on("dialog", (d) => (faults.push(`dialog: ${d.message()}`), d.dismiss()));
  context.on("request", (r) => {
    const to = new URL(r.url());
    if (to.protocol.startsWith("http") && to.origin !== url) faults.push(`request to another origin: ${to}`);
  });
  return context.newPage();
}

async function step(name) {
  console.log(`step: ${name}`);
  return receive();
}

async function shoot(name, target = page) {
  for (const [size, viewport] of Object.entries({ phone, desktop })) {
    await target.setViewportSize(viewport);
    const width = await target.evaluate(() => document.documentElement.scrollWidth);
    if (width > viewport.width) faults.push(`${name} is ${width}px wide on a ${size}`);
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await target.emulateMedia({ colorScheme });
      const file = path.join(process.env.SCREENSHOTS, `${name}-${size}-${colorScheme}.png`);
      await target.screenshot({ path: file, fullPage: true, animations: "disabled", caret: "initial" });
    }
  }
}

const page = await newPage();
const unexcused = () => faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault)));
try {
  const script = await import(pathToFileURL(process.argv[2]));
  await script.default({ page, url, data, step, newPage, shoot, allow: (pattern) => allowed.push(pattern) });
  assert.equal(unexcused().length, 0, "the browser reported faults");
} finally {
  for (const fault of unexcused()) console.error(fault);
  await browser.close();
  input.close();
}
