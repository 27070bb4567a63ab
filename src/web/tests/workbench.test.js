// Finding and mending a bug, and the tools.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as support from "./support.js";

const { answer, atBench, command, editorText, has, press, shows, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

// A(20) is T, so the second mark is written over the total.
const BUGGY = `' @cell T total
10 T=0
20 FOR I=1 TO 3:INPUT "MARK?",A(I+18)
30 T=T+A(I+18):NEXT I
40 PRINT "SUM ";T
`;

async function clickGutter(page, lineText) {
  const line = await page.locator(".cm-line", { hasText: lineText }).boundingBox();
  await page.mouse.click(line.x - 12, line.y + 8);
}

async function retype(page, lineText, replacement) {
  await page.locator(".cm-line", { hasText: lineText }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type(replacement);
}

test("a bug is found by stepping and asking why, then mended without starting again", async (t) => {
  const page = await atBench(await visitor(t, browser), BUGGY);
  await clickGutter(page, "30 T=T");
  await answer(page, "60");
  await has(page, ".in-hand", "T=T+A(I+");
  await has(page, "#loops", "I=1 TO 3");
  await press(page, "Continue");
  await answer(page, "70");
  await has(page, "#last-step", "A(I+18) is A(20) = T: 60 -> 70");
  await page.locator("#cells .written", { hasText: "total" }).click();
  await has(page, "#reply", 'line 20: INPUT "MARK?",A(I+18)');

  await press(page, "Back");
  await retype(page, "20 FOR", '20 FOR I=1 TO 3:INPUT "MARK?",A(I+26)');
  await retype(page, "30 T=T", "30 T=T+A(I+26):NEXT I");
  await clickGutter(page, "30 T=T");
  await press(page, "Continue");
  await answer(page, "70");
  await answer(page, "80");
  await shows(page, "SUM 210.");
});

test("the editor colours, underlines and counts as one types", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 STOP\n20 END\n");
  await retype(page, "20 END", '20 PRNIT "A"');
  await has(page, ".cm-lintRange-error", "PRNIT");
  await has(page, "#findings", "is PRINT meant?");
  await has(page, "#room", "15 steps; 1409 left");
  await has(page, ".basic-keyword", "STOP");
  await has(page, ".basic-text", '"A"');
});

test("text that is no program yet is kept, and nothing steps through the old one", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 STOP\n20 PRINT 7\n");
  await retype(page, "20 PRINT", "PRINT 8");
  await press(page, "Step");
  await has(page, "#reply", "nothing is stored");
  await page.reload();
  await has(page, ".cm-content", "PRINT 8");
  await retype(page, "PRINT 8", "20 PRINT 8");
  await press(page, "Step");
  await shows(page, "8.");
});

test("the command line steps, completes, remembers and edits", async (t) => {
  const page = await atBench(await visitor(t, browser), BUGGY);
  await press(page, "Restart");
  await command(page, "set total=5");
  for (const start of ["pri", "tot"]) {
    await page.keyboard.type(start);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await has(page, "#reply", "T = 5.");
  await page.keyboard.press("ArrowDown");
  await has(page, "#last-step", "T: 5 -> 0");
  await page.keyboard.press("Control+ArrowUp");
  await page.keyboard.press("Enter");
  await has(page, "#reply", "T = 0.");
  await command(page, "35 BEEP 1");
  assert.match(await editorText(page), /NEXT I\n35 BEEP 1\n40/);
  await command(page, "back");
  assert.match(await editorText(page), /BEEP/);
  await page.keyboard.press("Control+z");
  assert.doesNotMatch(await editorText(page), /BEEP/);
});

test("a breakpoint stops a program that is started on the machine", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 A=A+1\n20 END\n");
  await clickGutter(page, "10 A=");
  await answer(page, "RUN");
  await has(page, "#reply", "breakpoint 1 at line 10");
  await has(page, "#go", "Continue");
});

test("explain, renumber and shrink work on the editor's text", async (t) => {
  const page = await atBench(await visitor(t, browser), BUGGY.replace("T=0", "LET T=0"));
  await press(page, "Explain");
  await has(page.frameLocator("#report iframe"), "body", "total");
  await page.locator("#answers").fill("MARK=5");
  await page.keyboard.press("Enter");
  await has(page.frameLocator("#report iframe"), "body", "S to U");
  await page.frameLocator("#report iframe").getByRole("link", { name: "Loops" }).click();
  const report = page.frameLocator("#report iframe").locator("html");
  await report.locator(":target").waitFor();
  assert.ok(await report.evaluate((root) => root.scrollTop > 0));
  await page.keyboard.press("Escape");

  await press(page, "Renumber");
  await page.locator("#from").fill("998");
  await has(page, "#rewrite-report", "999");
  assert.doesNotMatch(await page.locator("#rewrite-report").textContent(), /--/);
  await page.locator("#from").fill("100");
  await press(page, "Take it");
  assert.match(await editorText(page), /@cell T total\n100 LET T=0\n110 FOR/);
  await press(page, "Shrink");
  await press(page, "Take it, and restart");
  assert.doesNotMatch(await editorText(page), /LET/);
  await press(page, "Continue");
  await shows(page, "MARK?");
});

test("a first program is written and run, and going back takes no typing away", async (t) => {
  const page = await support.open(await visitor(t, browser));
  await press(page, "Programs");
  await press(page, "Write a new program");
  await page.keyboard.type('10 A=1\n20 PRINT "HI"');
  await press(page, "Back");
  await press(page, "Run");
  await shows(page, "HI");
  await retype(page, "20 PRINT", '20 PRINT "HO"');
  await press(page, "Back");
  await press(page, "Back");
  assert.equal(await editorText(page), '10 A=1\n20 PRINT "HO"');
  await press(page, "Continue");
  await shows(page, "HO");
});

test("edits from elsewhere join a text that cannot be stored yet", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 END\n");
  await page.locator(".cm-content").fill("10 END\n1000 END");
  await command(page, "20 BEEP 1");
  await has(page, "#reply", "nothing is stored: row 2");
  await press(page, "MODE");
  await answer(page, "30 BEEP 3");
  assert.equal(await editorText(page), "10 END\n20 BEEP 1\n30 BEEP 3\n1000 END");
});

test("at an INPUT, F4 and a number is the answer, and a command is a command", async (t) => {
  const page = await support.open(await visitor(t, browser), "#run=blackjack&seed=3&speed=max");
  await page.keyboard.press("F4");
  await answer(page, "print money");
  await has(page, "#reply", "W = 1000.");
  await has(page, "#hint", "a number for INPUT");
  await answer(page, "10");
  await shows(page, "HIT OR STAND");
  await answer(page, "S");
  await has(page, "#screens", "YOU LOSE 10");
  assert.equal(await page.locator("#store").isVisible(), false);
});

test("the keys go where the hint says, whatever was clicked last", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 INPUT A:T=T+A:GOTO 10\n20 END\n");
  const total = (sum) => has(page, "#cells button:has(b:text-is('T')) .value", sum);
  await clickGutter(page, "20 END");
  await answer(page, "1");
  await page.locator("#sound").click();
  await answer(page, "20");
  await page.locator(".cm-line").first().click();
  await has(page, "#hint", "typing in the listing");
  await page.keyboard.press("F5");
  await answer(page, "300");
  await total("321");
  assert.equal(await editorText(page), "10 INPUT A:T=T+A:GOTO 10\n20 END\n");

  await page.locator(".cm-content").fill("10 PRINT 1\n20 PRINT 2\n30 GOTO 30");
  await press(page, "Restart");
  await press(page, "Continue");
  await shows(page, "1.");
  await page.keyboard.press("Enter");
  await shows(page, "2.");
  await page.keyboard.press("Enter");
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("Escape");
  await has(page, "#go", "Continue");
});

test("a listing is downloaded as it was typed, but for the row that was edited", async (t) => {
  const text = "10 a = 1 ' Bob's 点数\r\n20 stop\r\n";
  const page = await atBench(await visitor(t, browser), text);
  await retype(page, "20 stop", "20 end");
  const download = page.waitForEvent("download");
  await command(page, "save other.bas");
  assert.equal((await download).suggestedFilename(), "other.bas");
  assert.equal(readFileSync(await (await download).path(), "utf8"), text.replace("stop", "end"));
});

test("the odds are the desktop's, and can be stopped for the report so far", async (t) => {
  const listing =
    "' @random U\n5 U=[SQR]U\n10 U=821U+.2113249,U=U-INT U:INPUT A:W=W+A*(U-.4):GOTO 10";
  const page = await atBench(await visitor(t, browser), listing);
  await press(page, "Odds");
  await has(page, "#report-state", "name the cell that holds the money");
  const options = { score: "W", round: "10", answers: "?=0|1", by: "U>.5", rounds: "50000" };
  for (const [name, value] of Object.entries(options)) {
    await page.locator(`#odds-${name}`).fill(value);
  }
  await press(page, "Find the odds");
  const report = page.frameLocator("#report iframe");
  await has(report, "body", "The best replies");
  const desktop = support.desktop(t);
  desktop.write("mine", listing);
  const seed = (await page.locator("#seed").textContent()).split(" ")[1];
  const words = `odds mine --score W --round 10 --answer ?=0|1 --by U>.5 --rounds 50000 --seed ${seed}`;
  const { bytes } = await support.downloaded(page, () => page.locator("#save-report").click());
  assert.equal(bytes.toString(), desktop.run(`${words} --format html`));

  await page.locator("#odds-options summary").click();
  await page.locator("#odds-rounds").fill("100000000000");
  await press(page, "Find the odds");
  await has(page, "#report-state", "counting rounds");
  await press(page, "Stop, and report so far");
  await has(report, "body", "this is the report so far");
});

test("the options of Odds go into the listing, and an error opens in the workbench", async (t) => {
  const listing =
    '5 W=9\n10 R=997R+[PI],R=R-INT R:INPUT "BET?";B:W=W+B:PRINT W\n20 IF R<.002 LET X=1/0\n30 GOTO 10';
  const page = await atBench(await visitor(t, browser), listing);
  await press(page, "Odds");
  await has(page, "#report-state", "as in “Score” W");
  await page.getByLabel("Score").fill("W");
  await page.getByLabel("Round begins at").fill("10");
  await page.getByLabel("Seed cells").fill("R");
  await page.getByLabel("Answers").last().fill("'BET?=2'");
  await press(page, "Write these into the listing");
  await has(page, "#report-state", "now comments in the listing");

  await page.reload();
  await has(page, "#editor", "' @answer BET?=2");
  await press(page, "Odds");
  await has(page, "#report-state", "error 1 in line 20");
  await press(page, "Open the workbench at the error");
  await has(page, "#line-in-hand", "20 IF R<.002");
  await has(page, "body", "error 1 in line 20");
  assert.equal(await page.locator("#report-dialog").isVisible(), false);
});

test("Compare shows a slip against a game or a file, and the strip is downloaded", async (t) => {
  const context = await visitor(t, browser);
  const page = await atBench(context, '10 INPUT "N";N\n20 PRINT N+1');
  await press(page, "Compare");
  const report = page.frameLocator("#report iframe");
  await has(report, "body", "only in the old");
  const buffer = Buffer.from('10 INPUT "N";N\n20 PRINT N-1');
  await page
    .locator("#compare-file")
    .setInputFiles({ name: "first.bas", mimeType: "text/plain", buffer });
  await has(report, "mark", "+");
  await page.locator("#compare-answers").fill("N=5");
  await press(page, "Run both");
  await has(report, "#the-first-screen-that-differs", /4\..*6\./s);
  await page.keyboard.press("Escape");
  await press(page, "Save");
  const { bytes } = await support.downloaded(page, () => page.locator("#save-strip").click());
  assert.equal(bytes.toString(), ' 10:INPUT "N";N\n 20:PRINT N+1\n\n16\n');
});

test("a strip that is typed key for key gets no indent of the editor's own", async (t) => {
  const page = await atBench(await visitor(t, browser), "10 END");
  const strip = ' 10:"A" INPUT "H\n    OW MANY? ";N\n 20:PRINT N';
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(strip);
  assert.equal(await editorText(page), strip);
});
