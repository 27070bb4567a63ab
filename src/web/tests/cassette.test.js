// One cassette for every program and tab, and Listen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, atBench, give, has, open, press, shows, visitor } = support;
const browser = await support.launch();
const browsers = [browser];
after(() => Promise.all(browsers.map((each) => each.close())));

const WRITER = '10 A=42:PRINT#"DATA":PRINT "DONE"';
const READER = '10 INPUT#"DATA":PRINT "GOT ";A';

const filesOn = (page) => page.locator("#cassette-files b").allTextContents();

test("data that one program records is read by another, in another tab, and by Explain", async (t) => {
  const context = await visitor(t, browser);
  const reader = await atBench(context, READER);
  await has(reader, "#alerts", "the cassette holds no such");
  await shows(await atBench(context, WRITER), "DONE");
  await press(reader, "Restart");
  await press(reader, "Continue");
  await shows(reader, "GOT 42.");
  await press(reader, "Explain");
  await press(reader, "Run it, and add what happens");
  await has(reader.frameLocator("#report iframe"), "body", "It came to its end");
});

test("a tape or a listing goes in without replacing the program, which can CHAIN to it twice", async (t) => {
  const desktop = support.desktop(t);
  desktop.write("b.bas", '10 PRINT "PART TWO"');
  desktop.run("convert b.bas b.wav");
  const page = await atBench(await visitor(t, browser), '10 INPUT A:CHAIN "B"');
  await page.locator("#file").setInputFiles(desktop.path("b.wav"));
  await has(page, "#tape-notes", "1 file went on the cassette");
  await give(page, "c.bas", "10 END");
  await has(page, "#tape[open] #cassette-files", /“B”.*“C”/);
  await page.keyboard.press("Escape");
  await has(page, "#work-name", "mine");
  for (const _ of ["first", "second"]) {
    await shows(page, "?");
    await answer(page, "1");
    await shows(page, "PART TWO");
    await answer(page, "\n");
  }
});

test("CLOAD? only checks", async (t) => {
  const page = await atBench(await visitor(t, browser), "' Mine\n10 END");
  await answer(page, 'CSAVE "A"');
  await answer(page, 'CLOAD? "A"');
  await has(page, "#hint", "ended");
  assert.equal(await page.locator("#messages").isVisible(), false);
  assert.match(await support.editorText(page), /Mine/);
});

test("the cassettes of released work join the one cassette, also where names clash", async (t) => {
  const desktop = support.desktop(t);
  desktop.write("other.bas", '10 A=7:PRINT#"D"');
  desktop.run("run other.bas --tape other.tap");
  const first = JSON.parse(support.fixture("work-version-1.json"));
  const cassette = readFileSync(desktop.path("other.tap")).toString("hex").toUpperCase();
  const second = { ...first, name: "later", saved: first.saved + 1, cassette };
  const context = await visitor(t, browser);
  await support.leaveInStorage(context, [JSON.stringify(first), JSON.stringify(second)]);

  const page = await atBench(context, '10 INPUT#"D":PRINT "GOT ";A');
  await shows(page, "GOT 7.");
  await press(page, "Tape");
  await has(page, "#cassette-files", /starting 2.*A later file of this name.*starting 7/);
  const { bytes } = await support.downloaded(page, () => press(page, "Download the cassette"));
  desktop.write("side.wav", bytes);
  assert.equal(desktop.run("list side.wav").match(/"D"/g).length, 2);
  await press(page, "Use D");
  await has(page, "#cassette-files", /starting 7.*A later file of this name.*starting 2/);
  page.on("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Remove D" }).first().click();
  await page.reload();
  await press(page, "Tape");
  assert.deepEqual(await filesOn(page), ["“D”"]);
});

test("an embed has a cassette of its own, which is not stored", async (t) => {
  const context = await visitor(t, browser);
  const page = await atBench(context, '10 INPUT#"OWN":PRINT "OWN"\n20 PRINT#"NEW":PRINT "SAVED"');
  await answer(page, "");
  await press(page, "CL");
  await answer(page, 'PRINT#"OWN"');
  await press(page, "Share");
  const link = await page.locator("#share[open] #link").inputValue();
  const embed = await open(context, link.replace("#", "#embed&"));
  await has(embed, "#alerts", "the cassette holds no such");
  await press(embed, "CL");
  await answer(embed, "RUN 20");
  await shows(embed, "SAVED");
  await page.keyboard.press("Escape");
  await press(page, "Tape");
  assert.deepEqual(await filesOn(page), ["“OWN”"]);
});

/** A page whose microphone hears a recording of two programs, the second of them long. */
async function listening(t, flags = ["--use-fake-ui-for-media-stream"]) {
  const desktop = support.desktop(t);
  desktop.write("short.bas", '10 PRINT "HEARD"');
  desktop.run("convert short.bas short.tap");
  desktop.run("convert blackjack long.tap");
  const taps = ["short.tap", "long.tap"].map((name) => readFileSync(desktop.path(name)));
  desktop.write("both.tap", Buffer.concat(taps));
  desktop.run("convert both.tap side.wav");
  const ownBrowser = await support.launch([
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-audio-capture=${desktop.path("side.wav")}%noloop`,
    ...flags,
  ]);
  const context = await visitor(t, ownBrowser);
  browsers.push(ownBrowser);
  context.setDefaultTimeout(45_000);
  const page = await open(context);
  await page.evaluate(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wishes) => {
      window.microphone = await ask(wishes);
      return window.microphone;
    };
  });
  await press(page, "Tape");
  await press(page, "Listen");
  return page;
}

test("Listen lists each file as it ends, and keeps what it heard when it is unplugged", async (t) => {
  const page = await listening(t);
  await has(page, "#listen-state", "The level is good");
  await has(page, "#tape-files", /“SHORT” program.*whole/);
  assert.deepEqual(await filesOn(page), ["“SHORT”"]);
  // A click outside the dialog must not end the listening.
  await page.mouse.click(2, 2);
  await has(page, "#listen-state", "Hearing “BLACKJA”");
  await page.evaluate(() => window.microphone.getTracks()[0].dispatchEvent(new Event("ended")));
  await has(page, "#listen-state", "unplugged. What was heard is kept");
  await has(page, "#tape-files", /“SHORT”.*“BLACKJA” program.*damaged/);
  assert.equal(await page.evaluate(() => window.microphone.active), false);
  await page.locator("#cassette-files").getByRole("button", { name: "“SHORT”" }).click();
  await shows(page, "HEARD");
});

test("a microphone that is refused or missing is told of", async (t) => {
  const refused = await listening(t, ["--use-fake-ui-for-media-stream=deny"]);
  await has(refused, "#listen-state", "the microphone was refused");
  await refused.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("", "NotFoundError"));
  });
  await press(refused, "Listen");
  await has(refused, "#listen-state", "there is no microphone");
});
