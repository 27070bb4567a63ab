// The main path, in each of the three engines.

import { test } from "node:test";
import * as support from "./support.js";
import { drive, ENGINES } from "./webdriver.js";

const END = "\uE010";
const ESCAPE = "\uE00C";

async function walkMainPath(t, browser, page) {
  const shows = (text) => browser.has("#display", text);
  await browser.visit(`${page}#run=blackjack&seed=3&speed=max`);
  await shows("YOUR BET?");
  await browser.type("10\nS\n");
  await browser.has("#screens", "YOU LOSE 10");

  await browser.click("#toggle-bench");
  await browser.click("[data-command=restart]");
  await browser.click("[data-command=step]");
  await browser.has("#last-step", "the display shows");

  const desktop = support.desktop(t);
  desktop.write("taped.bas", "10 PRINT 6");
  desktop.run("convert taped.bas taped.wav");
  await browser.choose("#file", desktop.path("taped.wav"));
  await browser.click("#tape-files button");
  await shows("6.");

  await browser.click(".cm-line:nth-last-child(2)");
  await browser.type(`${END}*7`);
  await browser.click("[data-command=restart]");
  await browser.click("#go");
  await shows("42.");
  await browser.reload();
  await shows("42.");
  await browser.has(".cm-content", "PRINT 6*7");

  await browser.click("#show-explain");
  await browser.until(
    'document.querySelector("#report iframe")?.contentDocument.querySelector("base")',
  );
  await browser.click("#report iframe");
  await browser.type(ESCAPE);
  await browser.until('!document.querySelector("#report-dialog").open');

  await browser.click("#show-share");
  await browser.until('document.querySelector("#share").open');
  const link = await browser.evaluate('return document.querySelector("#link").value');
  await browser.visit(page + support.fixture("link-version-1.txt"));
  await shows("U=62541.");
  await browser.visit(link);
  await shows("42.");
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name} plays, steps, edits, reloads, opens a tape and follows a link, over HTTP`, async (t) =>
    walkMainPath(t, await drive(t, engine), `${await support.serve(t)}/page`));

  test(`${name} does the same from disk`, async (t) =>
    walkMainPath(t, await drive(t, engine), support.PAGE));
}
