// The walk, the manual in Help, the examples, and a browser's translation.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, assertInSight, has, open, press, shows, tap, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

/** For each page of the walk: some of its words, the next line, and what bears the words out. */
const WALK = [
  ["paused the game at line 500", "500", ""],
  ["a jack", "510", "Y: 0 -> 11"],
  ["gone up to 1", "530", "A(33): 0 -> 1"],
  ["Where will", "540", "A(35): 0 -> 28"],
  ["the array is the alphabet", "540", "A(15) = O: 0 -> 11"],
  ["Sugiyama", "610", "IF Y=1 is false"],
  ["counts it as 10", "630", "A(31): 0 -> 10"],
  ["under 22", "690", "is true (10 < 22)"],
  ["Now it is yours", "690", "line 540"],
];

test("the whole walk is taken on a phone, with its words and its step in sight", async (t) => {
  const page = await open(await visitor(t, browser, support.PHONE));
  await tap(page, "Step through one card");
  for (const [index, [words, line, evidence]] of WALK.entries()) {
    await has(page, "#walk-text", words);
    await has(page, "#line-in-hand", new RegExp(`^${line} `));
    await has(page, "#story", evidence);
    await assertInSight(page, ".glass", "#walk", "#line-in-hand", "#controls");
    if (index + 1 < WALK.length) {
      await assertInSight(page, "#story");
      // Trying the real buttons does not put the walk out.
      await tap(page, ...(index === 3 ? ["Step", "Step"] : []), "Next");
    }
  }
  await tap(page, "Finish", "Continue");
  await shows(page, "HIT OR STAND");
  assert.equal(await page.locator("#speed").inputValue(), "fast");
});

test("the walk can be left at any point, and leaves the game in progress alone", async (t) => {
  const page = await open(await visitor(t, browser), "#run=blackjack&seed=3&speed=max");
  await answer(page, "10");
  await press(page, "Programs");
  for (const button of ["Step through one card", "Next", "Step", "Next", "Previous", "Leave"]) {
    await press(page, button);
  }
  await shows(page, "HIT OR STAND");
  assert.equal(await page.locator("#walk").isVisible(), false);
  await press(page, "Programs");
  assert.equal(await page.locator("#works li").count(), 1);
  await has(page, "#works", /open here.*HIT OR STAND/);
});

test("Help holds the manual, and the licences of what the page is built with", async (t) => {
  const page = await open(await visitor(t, browser));
  for (const text of ["The array is the alphabet", "No such line", "why CELL"]) {
    await has(page, "#help .manual", text);
  }
  await has(page, "#help pre", /symphonia-core [\d.]+: https.*Mozilla Public License Version 2.0/s);
  await has(page, "#help pre", /Bitstream Vera/);
  await has(page, "#help pre", /@codemirror.view/);
  assert.equal(await page.locator("#help a").count(), 0);
});

test("each example does what its comments say", async (t) => {
  const page = await open(await visitor(t, browser), "#run=othello&speed=max");
  const run = async (example) => {
    for (const button of ["Programs", "Write a new program", example]) {
      await press(page, button);
    }
    await has(page, "#work-name", example);
    assert.equal(await page.locator("#findings :is(.error, .warning)").count(), 0);
    await page.locator("#printer").setChecked(example === "The printer");
    await press(page, "Run");
  };
  await run("A loop");
  await has(page, "#screens", "5. SQUARED IS 25.");
  await run("The array is the alphabet");
  await shows(page, "C=30. E=50.");
  await run("A DEF key");
  await answer(page, "");
  for (const key of ["MODE", "MODE", "MODE", "1", "0", "0", "SHFT", "F"]) {
    await press(page, key);
  }
  await shows(page, "100. C IS 212. F");
  await run("The printer");
  await has(page, "#paper", /5 +2.236/);
  await run("Data on tape");
  await answer(page, "7");
  await has(page, "#screens", /NOW A IS 0.*FROM TAPE: 7/);
});

/** As Chrome's translation does, it wraps each text in elements of its own, now and later. */
function translateByGarbling() {
  const garble = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
      found.push(texts.currentNode);
    }
    for (const text of found) {
      const parent = text.parentElement;
      if (parent.translate && !parent.closest("font, script, style") && text.data.trim()) {
        const font = document.createElement("font");
        font.textContent = text.data.replace(/\w/g, "訳");
        text.replaceWith(font);
      }
    }
  };
  garble();
  new MutationObserver(garble).observe(document.body, { subtree: true, childList: true });
}

test("a translated page plays and steps, and its listing, screens, cells and keys stay as they are", async (t) => {
  const page = await open(await visitor(t, browser), "#run=blackjack&seed=3&speed=max");
  await page.evaluate(translateByGarbling);
  await has(page, "#hint", /訳.*Enter/);
  await answer(page, "10");
  await shows(page, "HIT OR STAND");
  for (const id of ["toggle-bench", "go", "go"]) {
    await page.locator(`#${id}`).click();
  }
  await answer(page, "S");
  await has(page, "#screens", "YOU LOSE 10");
  await page.locator("#show-help").click();
  await page.locator("#help .start-walk").click();
  await page.locator("#walk-next").click();
  await has(page, "#walk-text", /訳.*U.*訳.*V/);
  await has(page, "#last-step", "Y: 0 -> 11");
  const kept = "#editor, #screens, #cells, #display, #last-step, #help code, #key-help dt";
  assert.doesNotMatch((await page.locator(kept).allTextContents()).join(""), /訳/);
});
