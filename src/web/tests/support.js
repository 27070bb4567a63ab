// A browser on the built page, and the desktop's program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../../target/web/index.html", import.meta.url).href;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const projectFile = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath });
}

/** A browser with empty storage. The test fails on any uncaught error or use of the network. */
export async function visitor(test, browser, options = DESKTOP) {
  const context = await browser.newContext(options);
  const troubles = [];
  context.on("weberror", (error) => troubles.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  context.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.isNavigationRequest()) {
      troubles.push(request.url());
    }
  });
  context.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 60_000));
  test.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  return context;
}

export async function open(context, fragment = "") {
  const page = await context.newPage();
  await page.goto(fragment.includes("://") ? fragment : PAGE + fragment);
  await page.locator("#work-name:not(:empty)").waitFor({ state: "attached" });
  return page;
}

/** Waits until the element has `text` in it. */
export async function has(page, selector, text) {
  const element = page.locator(selector);
  try {
    await element.filter({ hasText: text }).first().waitFor({ state: "attached" });
  } catch {
    assert.fail(`${selector} has ${JSON.stringify(await element.allTextContents())}, not ${text}`);
  }
}

export const shows = (page, text) => has(page, "[role=status]", text);

/** Types wherever the keys go. */
export function answer(page, text) {
  return page.keyboard.type(`${text}\n`);
}

/** Clicks the display, as one does to give the machine the keys. */
export function clickMachine(page) {
  return page.locator(".glass").first().click({ force: true });
}

export function screens(page) {
  return page.locator("#screens li:not(.answer)").allTextContents();
}

export function give(page, name, bytes) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
  return page.locator("#file").setInputFiles(file);
}

/** Opens `text` as a file, with the workbench. */
export async function atBench(context, text) {
  const page = await open(context);
  await give(page, "mine.bas", text);
  await has(page, "#work-name", "mine");
  if ((await page.locator("#toggle-bench").getAttribute("aria-pressed")) === "false") {
    await press(page, "Workbench");
  }
  return page;
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function command(page, line) {
  await page.locator("#command").fill(line);
  await page.keyboard.press("Enter");
}

export async function editorText(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** A folder in which the desktop's `pc1211` can be run. */
export function desktop(test, program = process.env.PC1211 ?? projectFile("target/debug/pc1211")) {
  const folder = mkdtempSync(join(tmpdir(), "pc1211-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return {
    path: (name) => join(folder, name),
    write: (name, bytes) => writeFileSync(join(folder, name), bytes),
    run: (words, input = "") =>
      execFileSync(program, words.split(" "), {
        cwd: folder,
        input,
        encoding: "utf8",
        stdio: "pipe",
      }),
  };
}
