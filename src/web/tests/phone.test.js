// Small screens: what matters is in sight, and a finger does only what was meant.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as support from "./support.js";

const { assertInSight, give, has, open, PHONE, shows, SIDEWAYS, tap, visitor } = support;
const browser = await support.launch();
after(() => browser.close());

const GAME = "#run=blackjack&seed=3&speed=max";
const sized = (width, height, base = PHONE) => ({ ...base, viewport: { width, height } });
const areKeysShown = (page) => page.getByRole("button", { name: "ENTER", exact: true }).isVisible();

async function withListing(context, text, name = "mine") {
  const page = await open(context);
  await give(page, `${name}.bas`, text);
  await has(page, "#work-name", name);
  return page;
}

for (const [name, phone] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`a step is all in sight on a phone held ${name}, and the keys come for an INPUT`, async (t) => {
    const listing = "' @cell T total\n10 INPUT A\n20 T=T+A:B=2A\n30 INPUT C\n40 END";
    const page = await withListing(await visitor(t, browser, phone), listing);
    await tap(page, "Workbench", "Step", "7", "ENTER", "Step");
    await has(page, "#changed", /14.*7.*total/);
    await has(page, "#line-in-hand", "30 INPUT C");
    await assertInSight(page, ".glass", "#line-in-hand", "#controls", "#story", "#changed");
    assert.equal(await areKeysShown(page), false);
    await tap(page, "Keys");
    assert.equal(await areKeysShown(page), true);
    await tap(page, "Keys", "Step", "5", "ENTER");
    await has(page, "#last-step", "C: 0 -> 5");
    assert.equal(await areKeysShown(page), false);
  });
}

/** The name of the control that a finger would meet at each point of a fine grid. */
function controlsOnScreen(page) {
  return page.evaluate(() => {
    const names = [];
    for (let y = 4; y < innerHeight; y += 8) {
      for (let x = 4; x < innerWidth; x += 8) {
        const control = document.elementFromPoint(x, y)?.closest("button, input, select, a");
        names.push(control ? control.id || control.ariaLabel || control.textContent : "");
      }
    }
    return names;
  });
}

async function tapAndSeeNoControlReplaced(page, name) {
  const before = await controlsOnScreen(page);
  await tap(page, name);
  const now = await controlsOnScreen(page);
  const replaced = before.flatMap((old, at) =>
    old && now[at] && old !== now[at] ? [`${old} by ${now[at]}`] : [],
  );
  assert.deepEqual([...new Set(replaced)], [], `after ${name}`);
}

for (const [name, phone] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`no control takes another's place in a stepped hand on a phone held ${name}`, async (t) => {
    const page = await open(await visitor(t, browser, phone), GAME);
    await tap(page, "Workbench", "Restart", "Step");
    const answers = [["1", "0"], ["S"]];
    for (let steps = 0; !(await support.screens(page)).join().includes("YOU LOSE"); steps++) {
      assert.ok(steps < 200, "the hand ends");
      const isAsking = (await page.getByRole("status").textContent()).includes("?");
      const waits = isAsking && (await areKeysShown(page));
      for (const key of waits ? [...answers.shift(), "ENTER"] : ["Step"]) {
        await tapAndSeeNoControlReplaced(page, key);
      }
    }
    assert.deepEqual(answers, []);
  });

  test(`no control takes another's place in the walk on a phone held ${name}`, async (t) => {
    const page = await open(await visitor(t, browser, phone));
    await tap(page, "Step through one card");
    while ((await page.locator("#walk-next").textContent()) === "Next") {
      await tapAndSeeNoControlReplaced(page, "Next");
    }
    await tapAndSeeNoControlReplaced(page, "Continue");
    await assertInSight(page, "#walk-next", "#controls");
  });
}

test("a board stays whole beside the paper, hidden keys stay away, and a refusal is seen", async (t) => {
  const page = await open(await visitor(t, browser, PHONE), "#run=othello&speed=max");
  await tap(page, "Switches");
  await page.locator("#printer").tap();
  await assertInSight(page, "#board", "#board button:last-of-type");
  await tap(page, "Keys");
  await page.getByRole("button", { name: /^Row 1, column 1/ }).tap();
  await has(page, "#screen-before", "ILLEGAL");
  await assertInSight(page, "#screen-before");
  assert.equal(await areKeysShown(page), false);
});

test("a long Help keeps its × in sight, and an error its caret", async (t) => {
  const listing = `10 ${"B=B+1:".repeat(8)}A=1/0`;
  const page = await withListing(await visitor(t, browser, SIDEWAYS), listing);
  await has(page, "#alerts", /\^/);
  await assertInSight(page, "#alerts pre");
  await tap(page, "Help");
  await page.locator("#help").evaluate((help) => help.scrollTo(0, help.scrollHeight));
  await assertInSight(page, "#help .close");
});

test("the rules, the cards, the paper, the switches and the keys each come into sight", async (t) => {
  const page = await open(await visitor(t, browser, PHONE), GAME);
  await assertInSight(page, "#instructions p");
  await has(page, "#instructions", "is asked for again");
  await tap(page, "1", "0", "ENTER");
  await shows(page, "HIT OR STAND");
  await assertInSight(page, "#screens li:last-child");
  await tap(page, "Switches");
  await assertInSight(page, "#speed");
  await page.locator("#printer").tap();
  await assertInSight(page, "#printout");

  await tap(page, "Programs", "Write a new program");
  await assertInSight(page, ".glass", "#editor", "#controls");
  await page.keyboard.type("10 INPUT A:PRINT 2A");
  await tap(page, "Run", "4", "ENTER");
  await shows(page, "8.");
});

test("a tap outside a dialog only closes it, and a swipe over the keys types nothing", async (t) => {
  const page = await open(await visitor(t, browser, PHONE), GAME);
  const box = await page.getByRole("button", { name: "Z", exact: true }).boundingBox();
  await tap(page, "Share");
  await page.locator("#share[open]").waitFor();
  await page.touchscreen.tap(box.x + 9, box.y + 9);
  await page.locator("#share").waitFor({ state: "hidden" });

  const tools = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  // The commands are not waited for one by one, or a slow machine would make the finger rest.
  await Promise.all([
    touch("touchStart", [{ x: box.x + 9, y: box.y + 9 }]),
    ...[30, 60, 90].map((up) => touch("touchMove", [{ x: box.x + 9, y: box.y - up }])),
    touch("touchEnd", []),
  ]);
  await tap(page, "7");
  assert.equal((await page.getByRole("status").textContent()).trim(), "YOUR BET? 7");
});

test("taps are dropped while the program pauses, but a keyboard types ahead", async (t) => {
  const context = await visitor(t, browser, PHONE);
  await context.clock.install({ time: 0 });
  const page = await withListing(context, '10 INPUT A:PAUSE "BUST":INPUT B:PRINT "B=";B');
  await page.clock.pauseAt(3_600_000);
  await tap(page, "1", "ENTER", "S", "ENTER");
  await page.keyboard.type("5\n");
  await page.clock.runFor(2000);
  await shows(page, "B=5.");
});

test("a message leaves the display in sight, and hints and Help name the drawn keys", async (t) => {
  const page = await withListing(await visitor(t, browser, PHONE), "10 A=1/0");
  await give(page, "empty.bas", "");
  await has(page, "#messages", "the file is empty");
  await assertInSight(page, ".glass", "#messages");
  const hints = [];
  for (const button of ["Dismiss", "CL", "Workbench", "Restart", "Step", "Help"]) {
    hints.push(await page.locator("#hint").textContent());
    await tap(page, button);
  }
  const said = [...hints, await page.locator("#help").textContent()].join(" ");
  assert.match(said, /CL clears it.*The drawn keys/s);
  assert.doesNotMatch(said, /Esc|F\d|Tab/);
});

test("ten digits with an exponent, old and new, fit at every size", async (t) => {
  const listing = "10 X=X+1:A=-SIN X*[E]-50:B=-COS X*[E]-50:GOTO 10";
  const mouse = support.DESKTOP;
  const sizes = [PHONE, SIDEWAYS, sized(320, 568), sized(568, 320), sized(768, 1024)];
  for (const options of [...sizes, sized(920, 560, mouse), mouse]) {
    const page = await withListing(await visitor(t, browser, options), listing, "n".repeat(200));
    for (const button of ["Workbench", "Restart", "Step", "Step"]) {
      await support.press(page, button);
    }
    await has(page, ".written s", "-1.745240644E-52");
    const faults = await page.evaluate(() => {
      const parts = [...document.querySelectorAll(".written > *")].filter((it) => it.offsetParent);
      const isCut = (part) => {
        const [own, cell] = [part, part.closest("li")].map((it) => it.getBoundingClientRect());
        return own.right > Math.min(cell.right, innerWidth) + 1 || part.scrollWidth > own.width + 1;
      };
      const isTooWide = document.documentElement.scrollWidth > innerWidth;
      return { parts: parts.length > 0, cut: parts.filter(isCut).length, isTooWide };
    });
    assert.deepEqual(faults, { parts: true, cut: 0, isTooWide: false }, options.viewport.width);
    if (options.viewport.width === 920) {
      const { height } = await page.locator("#cells").boundingBox();
      const cell = await page.locator("#cells li:nth-child(5)").boundingBox();
      assert.ok(height / cell.height >= 7, "the cells have room for seven rows");
    }
  }
});

test("the smallest phone shows the screens or the board, and a table keeps its columns", async (t) => {
  const context = await visitor(t, browser, sized(568, 320));
  const othello = await open(context, "#run=othello");
  await assertInSight(othello, "#board", ".piece");
  await has(othello, "#instructions", "you must pass");
  const mardock = await open(context, "#run=mardock&speed=max");
  const lefts = await mardock
    .locator("#instructions td:nth-child(2)")
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().left));
  assert.deepEqual(lefts, [lefts[0], lefts[0]]);
  await tap(mardock, "1", "ENTER");
  await assertInSight(mardock, "#screens li:last-child");
});

test("an embed fits its frame with its board, and a cut one shows only why", async (t) => {
  for (const options of [sized(800, 380), sized(344, 380)]) {
    const context = await visitor(t, browser, options);
    const game = await open(context, `${GAME}&embed`);
    await shows(game, "YOUR BET?");
    await assertInSight(game, ".glass", "[aria-label=ENTER]", "#hint", "#full-page");
    await assertInSight(
      await open(context, "#run=othello&embed"),
      ".glass",
      "#board",
      "#full-page",
    );

    const cut = await context.newPage();
    await cut.goto(
      support.PAGE + support.fixture("link-version-1.txt").replace("#", "#embed&").slice(0, -9),
    );
    await has(cut, "#messages", "cut short");
    assert.match(await cut.locator("body").innerText(), /^This link cannot be followed[^\n]*\s*×$/);
  }
});

test("a drawn key vibrates until Sound is switched off", async (t) => {
  const context = await visitor(t, browser, PHONE);
  await context.addInitScript(() => {
    window.vibrations = 0;
    navigator.vibrate = () => ++window.vibrations;
  });
  const page = await open(context, GAME);
  await support.shows(page, "YOUR BET?");
  await tap(page, "1", "2");
  const vibrations = await page.evaluate(() => window.vibrations);
  assert.ok(vibrations > 0);
  await tap(page, "Switches");
  await page.locator("#sound").tap();
  await tap(page, "3");
  await support.shows(page, "123");
  assert.equal(await page.evaluate(() => window.vibrations), vibrations);
});
