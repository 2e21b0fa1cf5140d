import assert from "node:assert/strict";

/** In the page: draws every frame of the replay, or of the stream as a live spectator got it, and reports. */
async function drawAll({ id, opening, texts, live }) {
  const root = document.querySelector(".g-page"), beside = (name) => import(new URL(`../${name}`, new URL(root.dataset.module, location)));
  const [{ Stage }, { follow, load }, game] = await Promise.all([beside("stage.js"), beside("feed.js"), import(root.dataset.module)]);
  if (live) await follow(id, 0, (move) => opening.moves.push(move), () => {});
  const stage = new Stage(root, game, live ? opening : await load(id));
  root.hidden = true; // which saves laying out each frame
  const faults = new Set(), unseen = new Set(texts), drawings = new Set();
  for (let at = 0; at <= stage.moves.length; at++) {
    stage.show(at);
    const drawing = stage.part("board").innerHTML, words = stage.part("board").textContent + root.querySelector(".g-players").textContent;
    const line = at > 0 ? stage.describe(at) : "the start";
    drawings.add(drawing);
    for (const text of unseen) if ((words + stage.part("reasoning").textContent).includes(text)) unseen.delete(text);
    if (root.querySelector("img, .g-stage > .g-text")) faults.add(`frame ${at} has markup or no drawing`);
    if (!line) faults.add(`move ${at} has no words`);
    const broken = (drawing.replace(/<pre.*?<\/pre>/gs, "") + line + root.querySelector(".g-players").textContent).match(/.{0,40}(undefined|NaN|\[object).{0,20}/);
    if (broken) faults.add(broken[0]);
  }
  return { faults: [...faults].slice(0, 5), unseen: [...unseen], drawings: drawings.size };
}

export default async function ({ page, data, shoot }) {
  for (const game of data) {
    await page.goto(`/games/${game.id}`);
    await page.locator(".g-page.replay.drawn").waitFor();
    if (game.name === "go") {
      assert.match(await page.locator("#pot a").first().getAttribute("href"), /^https:\/\/sepolia\.basescan\.org\/tx\/0x\w{64}$/);
    }
    await shoot(`game-${game.name}`);
    for (const live of [true, false]) {
      const { faults, unseen, drawings } = await page.evaluate(drawAll, { ...game, live });
      assert.deepEqual(faults, [], game.name);
      assert.ok(drawings > 1, `${game.name} never changes`);
      if (!live) assert.deepEqual(unseen, [], `${game.name} does not show these as text`);
    }
  }
}
