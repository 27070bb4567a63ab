// The machine: by touch, keyboard and mouse, and screen for screen as on the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as support from "./support.js";

const { answer, has, open, press, screens, shows, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

test("the page is at most 1.75 MB in gzip", () => {
  const size = gzipSync(readFileSync(new URL(support.PAGE))).length;
  assert.ok(size <= 1_750_000, `${size} bytes`);
});

test("a first visit shows the three games, and what is original", async (t) => {
  const page = await open(await visitor(t, browser));
  await has(page, "#screens", "BLACKJACK");
  await has(page, "#welcome", "Seven lines, 600 to 690, are quoted word for word");
  assert.equal(await page.locator("#welcome [data-game]").count(), 3);
  assert.equal(await page.locator("#editor").isVisible(), false);
  await page.locator("#welcome [data-game=mardock]").click();
  await has(page, "#work-name", "mardock");
});

for (const [name, phone] of Object.entries({
  upright: support.PHONE,
  sideways: support.SIDEWAYS,
})) {
  test(`a hand is played by touch on a phone held ${name}, without scrolling`, async (t) => {
    const page = await open(await visitor(t, browser, phone), "#run=blackjack&seed=3&speed=max");
    const tap = async (...keys) => {
      for (const key of keys) {
        const box = await page.getByRole("button", { name: key, exact: true }).boundingBox();
        assert.ok(box.width >= 30 && box.height >= 28, `${key} is ${box.width} x ${box.height}`);
        assert.ok(box.y + box.height <= phone.viewport.height, `${key} is off the screen`);
        await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
      }
    };
    await shows(page, "YOUR BET?");
    await tap("1", "0", "ENTER");
    await shows(page, "HIT OR STAND");
    await tap("S", "ENTER");
    await has(page, "#screens", "YOU LOSE 10");
    await has(page, "#shown", "990");
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      phone.viewport.width,
    );
  });
}

test("a seeded game shows the desktop's screens", async (t) => {
  const context = await visitor(t, browser);
  const answers = ["10", "H", "S", "25", "S", "5", "H", "H", "S"];
  for (const game of ["blackjack", "mardock"]) {
    const page = await open(context, `#run=${game}&seed=11&speed=max`);
    for (const text of answers) {
      await answer(page, text);
    }
    await has(page, "#hint", "INPUT is waiting");
    const expected = support.desktop(t).run(`run ${game} --seed 11`, `${answers.join("\n")}\n`);
    const shown = await screens(page);
    assert.ok(shown.length > 25);
    assert.deepEqual(shown, expected.trimEnd().split("\n").slice(-shown.length));
  }
});

test("a PAUSE lasts 0.85 s, BEEP sounds, and then nothing runs", async (t) => {
  const context = await visitor(t, browser);
  await context.clock.install({ time: 0 });
  await context.addInitScript(() => {
    window.tones = [];
    OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
      apply: (start, tone) => {
        window.tones.push(tone.frequency.value);
        start.call(tone);
      },
    });
  });
  const page = await support.atBench(context, '10 INPUT A:PAUSE "ONE":BEEP 1:PRINT "TWO"');
  await page.clock.pauseAt(3_600_000);
  await answer(page, "1");
  await page.clock.runFor(840);
  await shows(page, "ONE");
  assert.deepEqual(await page.evaluate(() => window.tones), []);
  await page.clock.runFor(20);
  assert.deepEqual(await page.evaluate(() => window.tones), [4000]);
  await page.clock.runFor(2000);
  await shows(page, "TWO");

  await page.evaluate(() => {
    window.looks = 0;
    performance.now = () => window.looks++;
  });
  await page.clock.runFor(60_000);
  assert.equal(await page.evaluate(() => window.looks), 0);
});

test("an endless loop leaves the page alive, and BREAK stops it", async (t) => {
  const page = await support.atBench(await visitor(t, browser), "10 A=A+1:GOTO 10");
  await has(page, "#hint", "Running");
  await press(page, "ON");
  await shows(page, /BREAK AT\s+10/);
});

test("the four modes and the printer work from the keyboard", async (t) => {
  const page = await open(await visitor(t, browser));
  await press(page, "Programs");
  await press(page, "Write a new program");
  await support.clickMachine(page);
  await answer(page, "2+3*4");
  await shows(page, "14.");
  await page.keyboard.press("Tab");
  await answer(page, '10 "A"AREAD X:PRINT XX');
  await has(page, ".cm-content", "AREAD X");
  await page.keyboard.press("Tab");
  await page.keyboard.press("F2");
  await answer(page, "S12");
  await page.keyboard.press("Tab");
  await page.locator("#printer").check();
  await page.keyboard.type("12");
  await page.keyboard.press("F2");
  await page.keyboard.type("A");
  await has(page, "#paper", "144.");
  await page.keyboard.press("Tab");
  await page.keyboard.press("F2");
  await page.keyboard.type("S");
  await shows(page, "12");
});

test("Othello is played by clicking its board", async (t) => {
  const page = await open(await visitor(t, browser), "#run=othello&speed=max");
  await shows(page, "BLACK TO MOVE?");
  await press(page, "Row 3, column 4: empty");
  await shows(page, "WHITE TO MOVE?");
  assert.equal(await page.locator("#board .dark").count(), 4);
});

test("the faceplate has a pixel for each of the screen's", async (t) => {
  const page = await open(await visitor(t, browser, { ...support.PHONE, deviceScaleFactor: 3 }));
  await page.locator(".letters canvas:not([width='0'])").waitFor();
  assert.equal(await page.locator(".letters canvas").evaluate((canvas) => canvas.width), 1080);
});

test("it works from a web server, as a machine alone in a blog's frame", async (t) => {
  const blog = '<iframe src="/page#run=blackjack&seed=3&embed" width="800" height="380"></iframe>';
  const page = await (await visitor(t, browser)).newPage();
  await page.goto(await support.serve(t, blog));
  const frame = page.frameLocator("iframe");
  await shows(frame, "YOUR BET?");
  for (const key of ["1", "0", "ENTER"]) {
    await press(frame, key);
  }
  await shows(frame, "HIT OR STAND");
  assert.equal(await frame.locator("#bar").isVisible(), false);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  assert.ok(await frame.locator("html").evaluate((root) => root.scrollHeight <= 380));
});

test("a dead key types its sign, however the browser reports it", async (t) => {
  const page = await support.atBench(await visitor(t, browser), "10 END");
  const send = (keys) =>
    page.locator("#machine").evaluate((machine, keys) => {
      for (const key of keys) {
        const event = { key, code: "Backquote", bubbles: true, cancelable: true };
        machine.dispatchEvent(new KeyboardEvent("keydown", event));
      }
    }, keys);
  await answer(page, "A=3");
  for (const after of [["3"], ["³"], ["â"], [" ", "3"], ["^", "3"]]) {
    await answer(page, "0");
    await send(["5", "Dead", ...after, "Enter"]);
    await shows(page, "125.");
  }
});

test("a clock at 1980 speed catches up when its tab has been held back", async (t) => {
  const context = await visitor(t, browser);
  await context.clock.install({ time: 0 });
  const listing = "' @show T\n10 INPUT A\n20 T=T+1:PAUSE T:GOTO 20";
  const ticks = async (pass) => {
    const page = await support.atBench(context, listing);
    await page.locator("#speed").selectOption("real");
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
    await answer(page, "1");
    await pass(page.clock);
    await page.waitForTimeout(500);
    const count = Number.parseFloat(await page.locator("#shown dd").textContent());
    await page.clock.resume();
    await page.close();
    return count;
  };
  const inSight = await ticks((clock) => clock.runFor(30_000));
  const hidden = await ticks(async (clock) => {
    for (let second = 0; second < 30; second += 3) {
      await clock.fastForward(3000);
    }
  });
  assert.ok(inSight > 15 && Math.abs(hidden - inSight) <= 1, `${hidden} against ${inSight}`);
});

test("sound is made ready at the first touch, long before any BEEP", async (t) => {
  const context = await visitor(t, browser, support.PHONE);
  await context.addInitScript(() => {
    AudioContext.prototype.resume = new Proxy(AudioContext.prototype.resume, {
      apply: (resume, context) => {
        window.resumedIn ??= window.event?.type;
        return resume.call(context);
      },
    });
  });
  const page = await open(context);
  await support.tap(page, "1");
  assert.equal(await page.evaluate(() => window.resumedIn), "pointerup");
});

test("Help names Cmd on a Mac", async (t) => {
  const context = await visitor(t, browser);
  await context.addInitScript(() =>
    Object.defineProperty(navigator, "platform", { value: "MacIntel" }),
  );
  const page = await open(context);
  await has(page, "#help", "Cmd-");
  assert.doesNotMatch(await page.locator("#help").textContent(), /Ctrl/);
});

test("a browser that is too old is told which versions will do", async (t) => {
  const context = await visitor(t, browser);
  await context.addInitScript(() => delete window.DecompressionStream);
  const page = await context.newPage();
  await page.goto(support.PAGE);
  await has(page, "#needs:visible", /Safari 16.4, Firefox 123 or Chrome 111.*This browser says/s);
});

test("the template shows a label's text over its key in DEF mode alone", async (t) => {
  const page = await open(await visitor(t, browser));
  await support.give(page, "mine.bas", '10 END\n20 "S" PRINT "SUM"');
  await has(page, "#work-name", "mine");
  const slips = page.locator(".key small:not(:empty)");
  assert.equal(await slips.count(), 0);
  for (const _ of ["PRO", "RESERVE", "DEF"]) {
    await press(page, "MODE");
  }
  await has(page, ".key[aria-label=S] small", "SUM");
});
