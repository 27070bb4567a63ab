// Files in and out, held against the desktop's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, atBench, give, has, open, press, shows, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

async function saved(page, choice) {
  await press(page, "Save");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: choice }).click();
  await page.keyboard.press("Escape");
  return readFileSync(await (await download).path());
}

test("a recording offers its files, and the rest stay in the recorder", async (t) => {
  const desktop = support.desktop(t);
  desktop.write("maker.bas", '10 A=42:PRINT#"D"');
  desktop.write("reader.bas", '10 INPUT#"D":PRINT "GOT ";A');
  desktop.write("other.bas", '10 PRINT "OTHER"');
  desktop.run("convert other.bas one.tap");
  desktop.run("convert reader.bas two.tap");
  desktop.write(
    "both.tap",
    Buffer.concat(["one.tap", "two.tap"].map((name) => readFileSync(desktop.path(name)))),
  );
  desktop.run("convert both.tap side.wav");
  desktop.run("run maker.bas --tape side.wav");

  const page = await open(await visitor(t, browser));
  await page.locator("#file").setInputFiles(desktop.path("side.wav"));
  await has(page, "#tape-files", /“OTHER” program.*“READER” program.*“D” data/);
  assert.equal(await page.locator("#progress").evaluate((bar) => bar.value > 0.9), true);
  await page.locator("#tape-files").getByRole("button", { name: "“READER”" }).click();
  await shows(page, "GOT 42.");
  await page.reload();
  await shows(page, "GOT 42.");
  await answer(page, "");
  await answer(page, "RUN");
  await has(page, "#screens", /GOT 42.*GOT 42/);
});

test("a listing that CHAIN replaces is kept", async (t) => {
  const page = await atBench(await visitor(t, browser), '10 PRINT "NEXT"');
  await answer(page, "");
  await answer(page, 'CSAVE "B"');
  await page.locator(".cm-content").fill('\' Mine alone\n10 CHAIN "B"');
  await page.keyboard.press("F5");
  await has(page, ".cm-content", "NEXT");
  await press(page, "Programs");
  await page.getByRole("button", { name: /^mine, before it was/ }).click();
  await has(page, "#work-name", "before it was");
  assert.match(await support.editorText(page), /Mine alone/);
});

test("a damaged program is marked as such", async (t) => {
  const desktop = support.desktop(t);
  desktop.write("a.bas", "10 PRINT 1\n20 REM ABCDEFGHIJKLMNOPQRSTUVWXYZ\n");
  desktop.run("convert a.bas a.tap");
  const bytes = readFileSync(desktop.path("a.tap"));
  bytes[23] ^= 2;
  const page = await open(await visitor(t, browser));
  await give(page, "a.tap", bytes);
  await has(page, "#tape[open] #tape-notes", "1 damaged file did not go on the cassette");
  await page.getByRole("button", { name: /“A”.*damaged/ }).click();
  await has(page, "#messages", "only what could be saved");
});

test("what is downloaded and played is what the desktop writes", async (t) => {
  const listing = "' 円の面積\n10 INPUT R:PRINT [PI]RR\n";
  const desktop = support.desktop(t);
  desktop.write("mine.bas", listing);
  desktop.run("convert mine.bas mine.wav");
  const page = await atBench(await visitor(t, browser), listing);
  assert.equal((await saved(page, "Listing")).toString(), listing);
  assert.ok((await saved(page, "Tape (.wav)")).equals(readFileSync(desktop.path("mine.wav"))));
  assert.equal((await saved(page, "Picture")).toString("latin1", 1, 4), "PNG");

  await press(page, "Save");
  await page.getByRole("button", { name: "Play it" }).click();
  await has(page, "#cload", 'CLOAD "MINE"');
  await page.locator("#tape-sound").evaluate((sound) => sound.play());
  assert.ok(await page.locator("#tape-sound").evaluate((sound) => sound.duration > 1));
});

test("a dropped image opens, and a listing with a slip opens for mending", async (t) => {
  const page = await open(await visitor(t, browser));
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array([0xe0, 0x10, 0xc1, 0x47, 0])], "seven.img"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shows(page, "7.");
  await give(page, "slip.bas", Buffer.from("\ufeff10 PRINT 1\r\nPRINT 2\r\n", "utf16le"));
  await has(page, "#messages", "this line has no number");
  await has(page, ".cm-lintRange-error", "PRINT 2");
});

test("a wrong file is named, and the work in hand stays", async (t) => {
  const page = await atBench(await visitor(t, browser), '10 PRINT "HERE"');
  for (const [name, bytes, message] of [
    ["photo.png", readFileSync(support.projectFile("docs/window.png")), "a PNG picture"],
    ["letter.txt", "Dear Sir,\nthank you.\n", "no line starts with a line number"],
    ["empty.bas", "", "the file is empty"],
    ["huge.bas", "10 END\n".repeat(200_000), "up to 1 MiB"],
    ["cut.wav", "RIFF\0\0\0\0WAVEfmt ", "damaged"],
  ]) {
    await give(page, name, bytes);
    await has(
      page,
      "#message-list p:last-child",
      new RegExp(`${name} cannot be opened: .*${message}`),
    );
    await shows(page, "HERE");
  }
});

test("comments, names and a file's name are only ever text", async (t) => {
  const markup = '<img src=x onerror="window.ran=1">';
  const listing = [
    `' @title ${markup}`,
    `' @cell A ${markup}`,
    "' @show A",
    "' @grid A 1x1 1=<img>",
    `' ${markup}`,
    "",
    '10 A=1:PRINT "<IMG>"',
  ].join("\n");
  const page = await open(await visitor(t, browser));
  await give(page, `${markup}.bas`, listing);
  await shows(page, "<IMG>");
  await press(page, "Workbench");
  await press(page, "Explain");
  await has(page.frameLocator("#report iframe"), "body", markup);
  assert.equal(await page.frameLocator("#report iframe").locator("img").count(), 0);
  await page.keyboard.press("Escape");
  await press(page, "Programs");
  for (const place of ["#work-name", "#title", "#instructions", "#shown", "#cells", "#works"]) {
    await has(page, place, markup);
  }
  assert.equal(await page.locator("img[src=x], #board img").count(), 0);
});

test("a strip is joined as it is typed, and a slip is underlined in its own row", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 END");
  const strip = ' 10:INPUT "POINT\n     IS ";A:\n    GOSUB 3\n    00\n 20:WAIT 50\n300:PRINT A';
  await page.locator(".cm-content").fill(strip);
  await has(page, "#findings", "3 wrapped rows are joined");
  await has(page, ".cm-lintRange-error", "WAIT");
  await has(page, ".basic-number", "00");
  await press(page, "Restart");
  await press(page, "Continue");
  await shows(page, "POINT IS");
  await page.locator("#machine").evaluate((machine) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1.428571429E-03\n");
    machine.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await shows(page, "1.428571429E-03");
  await press(page, "Save");
  await page.getByRole("button", { name: "Play it" }).click();
  await has(page, "#tape-warning", "the PC-1211 has no WAIT");
});

test("every note of a listing is shown, and a second file or a pasted listing gets a word", async (t) => {
  const page = await open(await visitor(t, browser));
  await page.locator("#machine").evaluate((machine) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", '10 PRINT "PASTED"\n20 END\n');
    machine.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await press(page, "Open it");
  await shows(page, "PASTED");

  const guesses = [1, 2, 3, 4, 5, 6, 7].map((line) => `${line} REM 点\n`).join("");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "first.bas"));
    dataTransfer.items.add(new File(["10 END"], "second.bas"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, guesses);
  await has(page, "#messages", "Only first.bas was read");
  assert.equal(await page.locator("#message-list p").count(), 8);
});

test("a tape with no name of its own is saved with one extension", async (t) => {
  const desktop = support.desktop(t);
  desktop.write("数当て.bas", "10 PRINT 1");
  desktop.run("convert 数当て.bas 数当て.wav");
  const page = await open(await visitor(t, browser));
  await page.locator("#file").setInputFiles(desktop.path("数当て.wav"));
  await page.locator("#tape-files button").click();
  await press(page, "Save");
  const save = () => page.getByRole("button", { name: "Tape (.wav)" }).click();
  assert.match((await support.downloaded(page, save)).name, /^[^.]+\.wav$/);
});

test("a listing that can be read in two ways opens in the editor at that row", async (t) => {
  const lines = Array.from({ length: 40 }, (_, index) => `${100 + index}:A=1\n`).join("");
  const strip = `${lines}200:A=1:B=2:C=12\n\n    29\n210:PRINT C\n`;
  for (const screen of [support.DESKTOP, support.PHONE]) {
    const page = await open(await visitor(t, browser, screen));
    await give(page, "strip.bas", Buffer.from(strip));
    await has(page, "#findings", /C=1229.*may be a page number/);
    const marked = page.locator(".cm-lintRange-error");
    assert.equal(await marked.textContent(), "29");
    await page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop > 0);
    await support.assertInSight(page, ".cm-lintRange-error");
  }
});

test("a guessed encoding is named, and can be overruled", async (t) => {
  const page = await open(await visitor(t, browser, support.PHONE));
  // The comment is 点数 in EUC-JP.
  await give(page, "score.bas", Buffer.from("' \xC5\xC0\xBF\xF4\n\n10 PRINT 7\n", "latin1"));
  await has(page, "#messages", "The encoding is a guess");
  assert.notEqual(await page.locator("#messages select").inputValue(), "EUC-JP");
  await page.locator("#messages select").selectOption("EUC-JP");
  await has(page, "#instructions", "点数");
  await shows(page, "7.");
  assert.equal(await page.locator("#messages select").inputValue(), "EUC-JP");
});
