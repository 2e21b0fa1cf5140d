import assert from "node:assert/strict";
import { text } from "node:stream/consumers";

export default async function ({ page, url, data, allow, shoot }) {
  allow(/status of 403/);
  allow(new RegExp(`^request to another origin: ${data.forger}/`));
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const shows = (words) => page.getByText(words).first().waitFor();
  async function open(tab) {
    await page.getByRole("navigation", { name: "Operator" }).getByRole("link", { name: tab }).click();
    await page.waitForURL(`**/operator/${tab.toLowerCase()}`);
  }
  async function keepsMarkupAsText() {
    await shows(data.markup);
    assert.equal(await page.locator("main img, main i").count(), 0);
  }

  // A stranger gets the form and no further.
  await page.goto("/operator/ledger");
  assert.equal(page.url(), `${url}/operator/sign-in`);
  await page.getByLabel("Operator's token").fill("mistyped");
  await press("Sign in");
  await shows("That is not the operator's token");
  await shoot("operator-sign-in");

  await page.getByLabel("Operator's token").fill(data.token);
  await page.getByLabel("Your name").fill("<i>night shift</i>");
  await press("Sign in");
  await page.waitForURL(`${url}/operator`);
  assert.equal(await page.evaluate(() => document.cookie), "");
  await shows("Unknown outflow");
  await shoot("operator-overview");

  await open("Switches");
  await page.getByLabel("Reason for switching Poker").fill(data.markup);
  await page.locator("#poker button").click();
  await keepsMarkupAsText();
  await shoot("operator-switches");
  const formToken = await page.locator("#go [name=form_token]").inputValue();

  // A form from another origin is refused, even with the session's own form token.
  await page.goto(data.forger);
  await page.locator("[name=form_token]").fill(formToken);
  await press("Send");
  await shows("sent from another site");

  await page.goto("/operator");
  await keepsMarkupAsText();
  await open("Audit");
  await keepsMarkupAsText();
  await shoot("operator-audit");
  await open("Payments");
  await shoot("operator-payments");
  await open("Ledger");
  await keepsMarkupAsText();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Export")]);
  assert.match(await text(await download.createReadStream()), /^id,at,kind.*,prize,/s);
  await page.locator("tr", { hasText: "Prize" }).locator("a.mono").click();
  await shows("Entries found");
  await shoot("operator-ledger");

  await press("Sign out");
  await page.waitForURL("**/sign-in");
  await page.goto("/operator");
  assert.equal(page.url(), `${url}/operator/sign-in`);

  await page.goto("/exhibitions");
  assert.ok(await page.locator("[value=poker]").isDisabled());
  await page.locator("[value=connect4]").check();
  await page.getByLabel("Second player").selectOption("openai:scripted");
  await press("Start and watch");
  await page.waitForURL(/\/games\/\d+$/);
  await shows("openai:scripted (exhibition)");
  await page.goto("/exhibitions");
  await shows("House bot vs openai:scripted");
  await shoot("exhibitions");
}
