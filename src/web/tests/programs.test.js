// The list of stored work, and Save everything.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, atBench, give, has, open, press, shows, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

async function names(page) {
  await press(page, "Programs");
  const listed = await page.locator("#works b").allTextContents();
  await page.keyboard.press("Escape");
  return listed;
}

async function writeNew(page, text) {
  await press(page, "Programs");
  await press(page, "Write a new program");
  await page.keyboard.type(text);
}

async function chooseGame(page, game) {
  await press(page, "Programs");
  await page.locator(`#bundled [data-game=${game}]`).click();
}

test("entries can be told apart and renamed, and what is unchanged has no twin", async (t) => {
  const page = await open(await visitor(t, browser));
  await writeNew(page, "' @title Dice\n10 END");
  await writeNew(page, "10 PRINT 2");
  for (const _ of [1, 2, 3]) {
    await give(page, "same.bas", "10 PRINT 3");
    await shows(page, "3.");
    await answer(page, "");
    await chooseGame(page, "blackjack");
  }
  assert.deepEqual(await names(page), ["blackjack", "same", "new program", "Dice"]);

  await answer(page, "10");
  await press(page, "Programs");
  await has(page, "#works li:first-child", /blackjack.*open here.*in progress/);
  await has(page, "#works li:nth-child(3)", "10 PRINT 2");
  page.on("dialog", (question) => question.accept(`My ${question.defaultValue()}`));
  await press(page, "Rename new program");
  await press(page, "Rename blackjack");
  await page.reload();
  assert.deepEqual(await names(page), ["My blackjack", "same", "My new program", "Dice"]);
});

test("the text that was typed last is the one that opens next", async (t) => {
  const context = await visitor(t, browser);
  const first = await open(context);
  await writeNew(first, "10 END");
  const second = await open(context);
  await press(second, "Workbench");
  await second.locator(".cm-content").fill("10 END\n20 REM NEWER");
  await second.close({ runBeforeUnload: true });
  await first.close({ runBeforeUnload: true });
  const later = await open(context);
  await press(later, "Workbench");
  await has(later, ".cm-content", "NEWER");
});

test("deleted work stays deleted, and Esc then only closes the dialog", async (t) => {
  const page = await open(await visitor(t, browser));
  await chooseGame(page, "othello");
  await give(page, "doomed.bas", "10 INPUT A");
  await has(page, "#work-name", "doomed");
  await answer(page, "1");
  await press(page, "Programs");
  page.on("dialog", (question) => question.accept());
  await press(page, "Delete doomed");
  await page.keyboard.press("Escape");
  await page.locator("#programs").waitFor({ state: "hidden" });
  await has(page, "#hint", "INPUT is waiting");
  await page.reload();
  assert.deepEqual(await names(page), ["othello"]);
});

test("closing a tab whose work could not be stored asks first", async (t) => {
  const context = await visitor(t, browser);
  await context.addInitScript(support.fillStorage);
  const page = await open(context);
  await writeNew(page, "10 END");
  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await question).type(), "beforeunload");
  await (await question).dismiss();
  await press(page, "Save");
  const save = () => page.locator("#save-everything").click();
  assert.match((await support.downloaded(page, save)).bytes.toString(), /10 END/);
});

test("the speed is kept when another game is chosen", async (t) => {
  const page = await open(await visitor(t, browser));
  await page.locator("#speed").selectOption("max");
  await chooseGame(page, "mardock");
  assert.equal(await page.locator("#speed").inputValue(), "max");
});

test("Save everything is taken back by Open, which replaces nothing", async (t) => {
  const home = await atBench(await visitor(t, browser), '10 INPUT A:PRINT#"D":PRINT "HOME"');
  await answer(home, "5");
  await chooseGame(home, "othello");
  await press(home, "Programs");
  await has(home, "#programs", "seven days");
  const { name, bytes } = await support.downloaded(home, () => press(home, "Save everything"));

  const away = await atBench(await visitor(t, browser), '10 PRINT "AWAY"');
  await give(away, name, bytes);
  await has(away, "#messages", "2 programs and 1 tape file were added");
  await give(away, name, bytes);
  await has(away, "#messages", "0 programs and 0 tape files were added");
  await shows(away, "AWAY");
  assert.deepEqual(await names(away), ["mine", "othello", "mine"]);
  await press(away, "Programs");
  await away.locator("#works button", { hasText: "HOME" }).click();
  await shows(away, "HOME");
});

test("a backup of version 1 opens", async (t) => {
  const page = await open(await visitor(t, browser));
  await give(page, "old.json", support.fixture("backup-version-1.json"));
  await has(page, "#messages", "1 program and 1 tape file were added");
});
