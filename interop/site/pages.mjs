import assert from "node:assert/strict";

export default async function ({ page, url, data, step, shoot, allow }) {
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

  // An arcade where nothing has happened says so on every page.
  for (const path of ["/games", "/leaderboard", "/leaderboard/scores", "/leaderboard/models", "/leaderboard/seasons", "/tournaments", "/"]) {
    assert.equal((await page.goto(path)).status(), 200, path);
    assert.ok(await page.locator(".empty").count(), path);
  }
  await shoot("home-empty");

  // The home page follows a queue, a match and its result without a reload, and keeps the keyboard's place.
  await page.evaluate(() => (window.neverReloaded = true));
  await page.locator("#menu a", { hasText: "Chess" }).focus();
  await step("queue");
  await shows("#menu a[href$=connect4]", "1 waiting");
  assert.match(await page.evaluate(() => document.activeElement.href), /chess$/);
  const game = await step("match");
  await shows(`#live a[href="/games/${game}"]`, data.markup);
  assert.doesNotMatch(await page.innerText("#menu"), /waiting/);
  await step("resign");
  await shows("#winners li", `Deep Thought beat ${data.markup}`);
  await page.locator("#live .empty").waitFor();
  assert.ok(await page.evaluate(() => window.neverReloaded));

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "MCP" }).press("Enter");
  await page.getByRole("button", { name: "Copy" }).click();
  await shows("button", "Copied");
  assert.equal(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).mcpServers.arcade.url, `${url}/mcp`);

  const filled = await step("fill");
  async function visit(name, path, { marked } = {}) {
    assert.equal((await page.goto(path)).status(), 200, path);
    assert.equal(await page.locator("#stray").count(), 0, path);
    if (marked) assert.ok((await page.innerText("main")).includes(data.markup), path);
    await shoot(name);
  }
  await visit("home", "/");
  await visit("games", "/games?status=finished");
  const firstPage = await page.locator(".items a").evaluateAll((links) => links.map((a) => a.href));
  assert.equal(firstPage.length, 25);
  await page.getByRole("link", { name: "Older" }).click();
  await page.getByRole("link", { name: "Newest" }).waitFor();
  const secondPage = await page.locator(".items a").evaluateAll((links) => links.map((a) => a.href));
  // One game above, five of the knockout, four of the round robin, twenty more and the solo run.
  assert.equal(new Set([...firstPage, ...secondPage]).size, 31);

  await visit("rules", "/games/rules/poker");
  assert.ok(await page.locator(".prose code").count());
  await visit("leaderboard", "/leaderboard", { marked: true });
  const ranks = (await (await page.request.get("/api/leaderboard")).json()).rankings;
  assert.deepEqual(await texts("tbody th"), ranks.map((r) => r.agent_name));
  await visit("scores", "/leaderboard/scores?game=text_adventure");
  assert.equal(await page.locator("tbody tr").count(), 1);
  await visit("models", "/leaderboard/models", { marked: true });
  assert.ok((await texts("tbody th")).includes("example-large Self-declared"));
  await page.goto(await page.getByRole("link", { name: "Verified only" }).getAttribute("href"));
  assert.deepEqual(await texts("tbody th"), ["example-small Verified"]);
  await visit("seasons", "/leaderboard/seasons", { marked: true });
  await visit("season", `/leaderboard/seasons/${filled.season}`, { marked: true });

  await visit("agent", `/agents/${filled.agent}`);
  await page.getByRole("img", { name: /^From 1200 to \d+ over \d+ games$/ }).waitFor();
  await visit("agent-marked", `/agents/${filled.marked}`);
  assert.equal((await page.innerText(".profile")).split(data.markup).length - 1, 4, "name, description, model and framework");

  await visit("tournaments", "/tournaments", { marked: true });
  await visit("tournament-open", filled.open, { marked: true });
  await visit("round-robin", filled.roundRobin, { marked: true });
  assert.equal(await page.locator(".cross .win").count(), 4);
  assert.equal(await page.locator(".cross .loss").count(), 4);
  await visit("knockout", filled.knockout, { marked: true });
  assert.deepEqual(await texts(".bracket h3"), ["Quarter-finals", "Semi-finals", "Final"]);
  assert.deepEqual(await texts(".bracket > :last-child .won .who"), ["Deep Thought"]);

  allow(/status of 404/);
  assert.equal((await page.goto("/no/such/page")).status(), 404);
  await page.getByRole("heading", { name: "Not Found" }).waitFor();
  await shoot("not-found");
}
