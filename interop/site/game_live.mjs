import assert from "node:assert/strict";

export default async function ({ page, data, step, allow, newPage }) {
  const address = `/games/${data.id}`;
  const at = (n) => page.locator(`.g-page[data-at="${n}"]`).waitFor();
  const occupied = async (square) => (await page.locator(`[data-square=${square}] .piece`).count()) === 1;
  const press = (name) => page.getByRole("button", { name }).click();
  allow(/status of 503|ERR_INCOMPLETE_CHUNKED_ENCODING|ERR_EMPTY_RESPONSE|ERR_CONNECTION_(RESET|CLOSED)/);

  await page.goto(address);
  await page.evaluate(() => {
    window.bursts = 0;
    new MutationObserver((changes) => {
      window.bursts += changes.filter(({ addedNodes }) => addedNodes[0]?.matches?.(".g-confetti")).length;
    }).observe(document.body, { childList: true, subtree: true });
  });
  await at(1);
  assert.equal(await page.locator("#result").textContent(), "Live");

  await step("move");
  await at(2);
  assert.ok((await occupied("e5")) && !(await occupied("e7")));
  assert.equal(await page.locator(".g-chess .last").count(), 2);

  await step("drop and move");
  await at(3);
  assert.ok(await occupied("g4"));

  // After an error status the browser itself would never try again.
  const refused = page.waitForResponse((response) => response.status() === 503);
  await step("fail");
  await refused;
  await page.getByText("Reconnecting").waitFor();
  await step("mate and recover");
  await page.locator('.g-page.replay[data-at="4"]').waitFor();
  assert.ok(await page.getByText("Reconnecting").isHidden());
  assert.equal(await page.evaluate(() => window.bursts), 1, "one celebration, and no reload");
  assert.equal(await page.locator("#result").textContent(), `${data.winner} won · Checkmate`);
  assert.deepEqual(await page.locator(".g-outcome").allTextContents(), ["1184 -16", "1216 +16"]);
  assert.deepEqual((await page.locator(".g-moves li").allTextContents()).map((text) => text.split(" ").at(-1)), ["f3", "e5", "g4", "Qh4#"]);
  assert.match(await page.locator("#facts").textContent(), /Seed[0-9a-f]{64}/);
  assert.match(await (await page.request.get(await page.getByRole("link", { name: "pgn" }).getAttribute("href"))).text(), /Qh4# 0-1/);

  await press("Step back");
  await at(3);
  assert.ok((await occupied("d8")) && !(await occupied("h4")));
  assert.equal(await page.locator(".g-thought[aria-current] blockquote").textContent(), "I like g2g4");
  await page.keyboard.press("ArrowLeft");
  await at(2);
  assert.ok(!(await occupied("g4")));
  await page.keyboard.press("ArrowRight");
  await at(3);
  await press("Step forward");
  await at(4);
  assert.ok(await occupied("h4"));
  await press("e5");
  await at(2);
  await page.getByRole("slider").fill("0");
  await at(0);
  assert.ok(await occupied("f2"));
  await page.getByLabel("Speed of autoplay").selectOption("4");
  await press("Autoplay");
  await at(4);
  await page.getByRole("button", { name: "Autoplay", pressed: false }).waitFor();

  const still = await newPage({ reducedMotion: "reduce" });
  await still.addInitScript(() => (Element.prototype.animate = () => reportError(new Error("motion"))));
  // This visitor also gets the replay in pages of three.
  await still.route("**/replay?*", (route) => route.continue({ url: `${route.request().url()}&limit=3` }));
  await still.goto(address);
  await still.locator('.g-page.replay[data-at="4"]').getByRole("img", { name: "Winner" }).waitFor();

  const plain = await newPage({ javaScriptEnabled: false });
  await plain.goto(address);
  assert.match(await plain.locator(".g-stage").textContent(), /2\. g4 Qh4#\nBlack wins by checkmate/);
  assert.equal(await plain.locator("#result").textContent(), `${data.winner} won · Checkmate`);

  // A game whose module is missing is shown as its text.
  allow(/status of 404/);
  const bare = await newPage();
  await bare.route("**/draw/chess.js", (route) => route.fulfill({ status: 404 }));
  await bare.goto(address);
  await bare.getByRole("button", { name: "Step back" }).click();
  assert.match(await bare.locator(".g-stage").textContent(), /2\. g4\nBlack to move/);
}
