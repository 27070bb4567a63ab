// The page's figures, beside the desktop's release build: `cargo build --release`, then `npm run bench`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DESKTOP, give, launch, PAGE, projectFile, shows } from "./support.js";

const RUNS = 7;
const IDLE_SECONDS = 10;
const CARDS = projectFile("tests/bench/cards.bas");
const NATIVE = process.env.PC1211 ?? projectFile("target/release/pc1211");

const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

/** Notes, on the page's own clock, when the display first has each text, and when it is first painted. */
function watchDisplay() {
  window.shownAt = new Map();
  new MutationObserver(() => {
    const text = document.querySelector("[role=status]")?.textContent.trim();
    if (text && !window.shownAt.has(text)) {
      window.shownAt.set(text, performance.now());
      requestAnimationFrame(() => setTimeout(() => (window.firstPainted ??= performance.now())));
    }
  }).observe(document, { subtree: true, childList: true });
}

async function inFreshBrowser(measure) {
  const browser = await launch();
  const context = await browser.newContext(DESKTOP);
  await context.addInitScript(watchDisplay);
  try {
    // A person's browser has finished starting by the time that they open a file.
    const page = await context.newPage();
    await page.waitForTimeout(2000);
    await page.goto(PAGE);
    return await measure(page);
  } finally {
    await browser.close();
  }
}

async function secondsToTitle(page) {
  await shows(page, "YOUR BET?");
  return (await page.evaluate(() => window.firstPainted)) / 1000;
}

async function secondsOfCards(page, result) {
  await give(page, "cards.bas", `1 PRINT "READY"\n${readFileSync(CARDS)}`);
  await shows(page, "READY");
  await page.evaluate(() =>
    addEventListener("keydown", ({ timeStamp }) => window.shownAt.set("key", timeStamp), true),
  );
  await page.keyboard.press("Enter");
  await page.waitForFunction((text) => window.shownAt.has(text), result, { polling: 500 });
  return page.evaluate(
    (text) => (window.shownAt.get(text) - window.shownAt.get("key")) / 1000,
    result,
  );
}

async function idleScriptSeconds(page) {
  await shows(page, "YOUR BET?");
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  await page.waitForTimeout(IDLE_SECONDS * 1000);
  const { metrics } = await tools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ScriptDuration").value;
}

const titles = [];
const inPage = [];
const native = [];
for (let run = 0; run < RUNS; run++) {
  const start = performance.now();
  const output = execFileSync(NATIVE, ["run", CARDS], { encoding: "utf8" });
  native.push((performance.now() - start) / 1000);
  await inFreshBrowser(async (page) => {
    titles.push(await secondsToTitle(page));
    inPage.push(await secondsOfCards(page, output.split("\n")[0].trim()));
  });
}
const page = readFileSync(new URL(PAGE));
const megabytes = (bytes) => (bytes.length / 1e6).toFixed(2);
console.log(`size: ${megabytes(page)} MB, gzipped ${megabytes(gzipSync(page))} MB`);
console.log(`title on the display: ${median(titles).toFixed(2)} s`);
console.log(`cards.bas: ${median(inPage).toFixed(2)} s, native ${median(native).toFixed(2)} s`);
console.log(`  which is ${(median(native) / median(inPage)).toFixed(2)} of native speed`);
console.log(`script while idle: ${await inFreshBrowser(idleScriptSeconds)} s in ${IDLE_SECONDS} s`);
