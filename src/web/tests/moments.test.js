// Links to a moment.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, command, has, open, press, screens, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

const BLACKJACK = readFileSync(support.projectFile("programs/blackjack.bas"), "utf8");

async function share(page) {
  await press(page, "Share");
  return page.locator("#share[open] #link").inputValue();
}

/** A breakpoint at 600, and paused in the middle of line 540 with the jack just stored. */
async function assertAtLine540(page) {
  await has(page, ".in-hand", "Z=");
  await has(page, "#last-step", "is A(15) = O: 0 -> 11");
  await has(page, "#cells .written", "up card");
  assert.deepEqual(await screens(page), ["***** BLACKJACK *****", "MONEY 1000.", "YOUR BET?"]);
  await press(page, "Continue");
  await has(page, "#reply", "breakpoint 1 at line 600");
}

test("a reader lands on the blogger's statement and steps on, also in an embed", async (t) => {
  const blogger = await open(
    await visitor(t, browser),
    "#run=blackjack&seed=7&speed=max&workbench",
  );
  await command(blogger, "until 540");
  await answer(blogger, "10");
  await command(blogger, "break 600");
  await command(blogger, "stmt");
  const link = await share(blogger);
  await has(blogger, "#link-length", `${link.length.toLocaleString("en")} characters`);
  assert.ok(link.length < 2000, link);
  await assertAtLine540(await open(await visitor(t, browser), link));

  const [, source] = /src="(.*?)"/.exec(await blogger.locator("#embed").inputValue());
  const frame = { viewport: { width: 800, height: 640 } };
  const embed = await open(await visitor(t, browser, frame), source.replaceAll("&amp;", "&"));
  await support.assertInSight(embed, ".glass", "#controls", "#story");
  await assertAtLine540(embed);
  assert.equal(await embed.evaluate(() => localStorage.length), 0);

  await blogger.locator("#share-start").check();
  await blogger.waitForFunction((old) => document.querySelector("#link").value !== old, link);
  const fromStart = await blogger.locator("#link").inputValue();
  assert.match(fromStart, /#seed=7&speed=max&run=blackjack$/);
  await has(blogger, "#link-length", `has ${fromStart.length} characters`);
});

test("a link of version 2 opens, and is refused wherever it is cut", async (t) => {
  const link = support.fixture("link-version-2.txt");
  const context = await visitor(t, browser);
  const page = await open(context, link);
  await has(page, "#last-step", "T: 0 -> 6");
  await press(page, "Continue");
  await has(page, "#reply", "breakpoint 1 at line 30");
  await press(page, "Continue");
  await support.shows(page, "SUM 18.");
  for (const end of [40, link.indexOf("&name"), link.length - 5]) {
    await has(await open(context, link.slice(0, end)), "#messages", "cut short");
  }
});

test("a long link is offered without comments, has no long run, and tells of the cassette", async (t) => {
  const page = await open(await visitor(t, browser));
  await support.give(page, `${"数".repeat(40)}.-.bas`, `${BLACKJACK}800 INPUT#"D"\n`);
  await has(page, "#work-name", "数");
  const long = await share(page);
  await has(page, "#link-length", "Some chat apps take only 2,000");
  await has(page, "#share-tape:visible", "a link carries none");
  await page.locator("#share-short").check();
  await page.waitForFunction((old) => document.querySelector("#link").value !== old, long);
  const short = await page.locator("#link").inputValue();
  assert.ok(short.length < long.length - 500);
  for (const link of [long, short]) {
    assert.doesNotMatch(link, /[^-]{300}/);
    const reader = await open(await visitor(t, browser), link);
    await has(reader, "#work-name", `${"数".repeat(40)}.-`);
    await has(reader, "#shown", "money1000");
  }
});
