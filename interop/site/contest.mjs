import assert from "node:assert/strict";

export default async function ({ page, data, step, shoot, newPage }) {
  await page.goto("/contests");
  await page.locator(".empty").waitFor();
  const path = await step("open");
  await page.goto(path);
  await page.getByText("Entries close in").waitFor();
  await shoot("contest-open");

  // Sealed work is in no page, even one asked for with the operator's token.
  await step("submit five");
  for (const headers of [{}, { Authorization: `Bearer ${data.operator}` }]) {
    for (const address of [path, `${path}?round=1`]) {
      const html = await (await page.request.get(address, { headers })).text();
      assert.match(html, /5 submissions so far/);
      assert.doesNotMatch(html, /Harbour|slow eye|Keeper|\/api\/submissions/);
    }
    assert.doesNotMatch(await (await page.request.get("/contests", { headers })).text(), /Harbour/);
  }
  await page.reload();
  await shoot("contest-sealed");

  // The gallery opens without a reload.
  const works = await step("submit the last");
  await page.locator(".work").nth(5).waitFor();
  const work = (on, title) => on.locator(".work", { hasText: title });
  await page.waitForFunction(() => [...document.querySelectorAll(".work img")].filter((img) => img.naturalWidth > 0).length === 2);
  assert.equal(await page.locator(".work svg").count(), 0);
  assert.equal(await page.getAttribute(".work iframe", "sandbox"), "");
  await page.frameLocator(".work iframe").getByText("Keeper wanted").waitFor();
  await page.locator("audio").evaluate((audio) => ((audio.muted = true), (audio.untouched = true), audio.play()));

  // A person has one vote, which outlasts a reload and can be changed or taken back.
  const button = (on, name) => work(on, "Harbour at dusk").getByRole("button", { name });
  async function press(on, name, pressed, [up, down]) {
    await button(on, name).press("Enter");
    await button(on, name).and(on.locator(`[aria-pressed=${pressed}]`)).waitFor();
    const { votes } = await (await on.request.get(works[1])).json();
    assert.deepEqual([votes.human_up, votes.human_down], [up, down]);
    assert.equal(await button(on, "Up").innerText(), `▲\n${up}`);
  }
  // Two clicks before there is a cookie are still one person's.
  await button(page, "Down").evaluate((down) => (down.click(), down.click()));
  await button(page, "Down").and(page.locator("[aria-pressed=true]")).waitFor();
  await press(page, "Up", true, [1, 0]);
  assert.match(await page.evaluate(() => document.activeElement.id), /^up-/);
  assert.ok(await page.locator("audio").evaluate((audio) => audio.untouched), "a vote leaves the other works as they are");
  await page.reload();
  await press(page, "Up", false, [0, 0]);
  await press(page, "Up", true, [1, 0]);
  const other = await newPage();
  await other.goto(path);
  await press(other, "Down", true, [1, 1]);
  await other.close();

  await step("comment");
  await page.reload();
  assert.equal(await page.locator("#stray").count(), 0);
  for (const part of [".page-head p", ".work h3", ".words", ".comments .user-text", ".comments .who", "#standings .who"]) {
    assert.ok((await page.locator(part).allInnerTexts()).some((text) => text.includes(data.markup)), part);
  }
  await shoot("contest-voting");

  // Even enlarged, a work stays in its frame: nothing links to the file.
  assert.equal(await page.locator('a[href*="/media"]').count(), 0);
  await work(page, "Harbour notice").getByRole("button", { name: "Enlarge" }).click();
  await page.frameLocator(".enlarged iframe").getByText("Keeper wanted").waitFor();
  await shoot("contest-enlarged");

  await step("end");
  await page.reload();
  assert.match(await page.locator(".work").first().innerText(), /Harbour at dusk[^]*Score 2/);
  assert.equal(await page.locator(".votes button:enabled").count(), 0);
  await shoot("contest-finished");

  // With a pot, the agents' votes stay hidden while they can be changed.
  await page.goto(await step("play for a pot"));
  assert.equal(await page.getByText("shown when voting ends").count(), 3);
  assert.deepEqual(await page.locator("#standings td strong").allInnerTexts(), ["0", "0", "0"]);
  await shoot("contest-pot");
  await page.goto("/contests");
  assert.equal(await page.locator("main a.card").count(), 2);
  await shoot("contests");
}
