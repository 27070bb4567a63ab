// Links and stored work: nothing is lost, and every released version opens.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as support from "./support.js";

const { answer, atBench, fixture, has, leaveInStorage, open, press, screens, shows, visitor } =
  support;
const browser = await support.launch();
after(() => browser.close());

const GAME = "#run=blackjack&seed=3&speed=max";
const DICE = "' サイコロ\n' @random U\n\n10 PRINT \"U=\";U\n";
const stored = (page) => page.evaluate(() => Object.values(localStorage));

async function midHand(context) {
  const page = await open(context, GAME);
  await answer(page, "10");
  await shows(page, "HIT OR STAND");
  return page;
}

async function sharedLink(page) {
  await press(page, "Share");
  await page.locator("#share[open]").waitFor();
  return page.locator("#link").inputValue();
}

test("a shared link brings the listing, its comments and its seed", async (t) => {
  const sender = await atBench(await visitor(t, browser), DICE);
  await shows(sender, "U=");
  const friend = await open(await visitor(t, browser), await sharedLink(sender));
  await shows(friend, await sender.getByRole("status").textContent());
  await has(friend, "#instructions", "サイコロ");

  const player = await midHand(await visitor(t, browser));
  assert.equal(await sharedLink(player), `${support.PAGE}#seed=3&speed=max&run=blackjack`);
});

test("a link of version 1, and stored work of version 1, open", async (t) => {
  const page = await open(await visitor(t, browser), fixture("link-version-1.txt"));
  await has(page, "#instructions", "サイコロ");
  await shows(page, "U=");
  assert.deepEqual(await screens(page), ["U=62541."]);

  const context = await visitor(t, browser);
  await leaveInStorage(context, [fixture("work-version-1.json")]);
  const again = await open(context);
  await answer(again, "4");
  await has(again, "#hint", "Paused");
  await again.keyboard.press("F5");
  await shows(again, "8.");
});

test("a reload goes on in the middle of a hand", async (t) => {
  const context = await visitor(t, browser);
  const page = await midHand(context);
  const before = await screens(page);
  await page.reload();
  await shows(page, "HIT OR STAND");
  assert.deepEqual(await screens(page), before);
  await page.close();

  const tomorrow = await open(context);
  await answer(tomorrow, "S");
  await has(tomorrow, "#screens", "YOU LOSE 10");
  assert.equal((await stored(tomorrow)).length, 1);
});

test("a second tab and someone's link leave the first work whole", async (t) => {
  const context = await visitor(t, browser);
  const first = await midHand(context);
  const second = await open(context);
  await answer(second, "S");
  await has(second, "#screens", "YOU LOSE 10");
  await first.reload();
  await shows(first, "HIT OR STAND");
  // Each tab learns of the other's write a moment later.
  await first.waitForFunction(() => localStorage.length === 2);

  await first.goto(support.PAGE + fixture("link-version-1.txt"));
  await shows(first, "U=");
  await press(first, "Programs");
  await first.locator("#works button", { hasText: "HIT OR STAND" }).click();
  await shows(first, "HIT OR STAND");
});

test("a link that is cut, too large or too new says so, and the last work goes on", async (t) => {
  const context = await visitor(t, browser);
  await midHand(context);
  const link = fixture("link-version-1.txt");
  const bomb = gzipSync(Buffer.alloc(20 << 20)).toString("base64url");
  for (const [fragment, message] of [
    [link.slice(0, -3), "cut short"],
    [link.slice(0, 12), "cut short"],
    [`#v=1&listing=${bomb}`, "up to 1 MiB"],
    [`#v=1&listing=${"A".repeat(70_000)}`, "too long"],
    [link.replace("v=1", "v=3"), "newer version"],
    ["#seed=7571", "cut short"],
    ["#run=blackj", "no game is called"],
    ["#run=othello&seed=x", "a seed is a whole number"],
  ]) {
    const page = await open(context, fragment);
    await has(page, "#messages", message);
    await shows(page, "HIT OR STAND");
    await page.close();
  }
});

test("full or forbidden storage is told of, and the game goes on", async (t) => {
  const forbid = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  };
  for (const [hindrance, message] of [
    [support.fillStorage, "storage is full"],
    [forbid, "forbids"],
  ]) {
    const context = await visitor(t, browser);
    await context.addInitScript(hindrance);
    const page = await midHand(context);
    await has(page, "#messages", message);
    const asked = page.waitForEvent("dialog");
    const following = page.evaluate(() => {
      location.hash = "#run=othello";
    });
    const question = await asked;
    assert.match(question.message(), /could not be stored/);
    await question.dismiss();
    await following;
    await has(page, "#work-name", "blackjack");
    await answer(page, "S");
    await has(page, "#screens", "YOU LOSE 10");
  }
});

test("stored work that is damaged or newer is left as it is", async (t) => {
  const context = await visitor(t, browser);
  const works = ["{", '{"format":"pc1211-work","version":2}'];
  await leaveInStorage(context, works);
  const page = await open(context);
  await has(page, "#messages", "left as it is");
  await answer(page, "10");
  await press(page, "Programs");
  await has(page, "#works", "newer version");
  await has(page, "#works", "is damaged");
  const kept = await stored(page);
  assert.ok(works.every((work) => kept.includes(work)));
});

test("NEW keeps a copy, and the browser's Back and Forward find each piece of work", async (t) => {
  const page = await atBench(await visitor(t, browser), "' Mine\n10 END");
  await page.goto(support.PAGE + GAME);
  await has(page, "#work-name", "blackjack");
  await answer(page, "10");
  await page.goBack();
  await has(page, "#work-name", "mine");
  await answer(page, "NEW");
  await has(page, "#messages", "before it was replaced");
  assert.ok((await stored(page)).some((work) => JSON.parse(work).text.includes("' Mine")));
  await page.goForward();
  await shows(page, "HIT OR STAND");
});

test("a link is followed with the punctuation of its sentence after it", async (t) => {
  const context = await visitor(t, browser);
  for (const ending of [".", ")", "),", "。", "！", "』", "”", "…"]) {
    await shows(await open(context, fixture("link-version-1.txt") + ending), "U=62541.");
    await has(await open(context, `#run=othello${ending}`), "#work-name", "othello");
  }
});

test("the list on the screen follows what another tab does", async (t) => {
  const context = await visitor(t, browser);
  const first = await midHand(context);
  await press(first, "Programs");
  const second = await atBench(context, "10 END");
  await has(first, "#works", "mine");
  await press(second, "Programs");
  second.on("dialog", (question) => question.accept());
  await press(second, "Delete mine");
  await first.locator("#works li", { hasText: "mine" }).waitFor({ state: "detached" });
});

test("Ctrl-Z leaves the editor alone while one answers, and Undo takes back a Restart", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 INPUT A,B");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\n20 PRINT A*B");
  await page.keyboard.press("F5");
  await answer(page, "6");
  await page.keyboard.press("Control+z");
  await page.evaluate(() => document.execCommand("undo"));
  await press(page, "Restart");
  await press(page, "Undo");
  await press(page, "Continue");
  await answer(page, "7");
  await shows(page, "42.");
  assert.equal(await support.editorText(page), "10 INPUT A,B\n20 PRINT A*B");
});
