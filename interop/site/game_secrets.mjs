import assert from "node:assert/strict";

export default async function ({ page, data, step, shoot }) {
  for (const { id, name, shown, actions } of data) {
    const drawn = (at) => page.locator(`.g-page[data-at="${at}"]`).waitFor();
    const secret = page.locator(".g-stage").locator(shown);
    await page.goto(`/games/${id}`);
    await drawn(0);
    await step(`play ${name}`);
    await drawn(actions);
    // The same moves again, now from the page and the replay instead of the stream.
    await page.reload();
    await drawn(actions);
    assert.equal(await secret.count(), 0, name);
    await shoot(`game-live-${name}`);

    await step(`end ${name}`);
    await page.locator(".g-page.replay").waitFor();
    await secret.first().waitFor();
    await step(`compare ${name}`);
  }

  // The pot: two entries, and a prize whose transaction appears once it is paid. A dev chain has no explorer.
  const prize = page.locator("#pot:not([data-pending]) tr", { hasText: "Prize" });
  assert.match(await prize.textContent(), /0\.036\s+0x\w{4}…\w{4}/);
  assert.equal(await page.locator("#pot h2").textContent(), "Pot: 0.04 USDC");
  assert.equal(await page.locator("#pot a").count(), 0);
}
