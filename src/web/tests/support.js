// A browser on the built page, and the desktop's program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../../target/web/index.html", import.meta.url).href;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const projectFile = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function launch(args = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args });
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
  return page.locator(".glass:visible").first().click({ force: true });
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

export const fixture = (name) => readFileSync(projectFile(`tests/fixtures/${name}`), "utf8").trim();

export async function leaveInStorage(context, works) {
  const page = await open(context);
  await page.evaluate((texts) => {
    for (const [index, text] of texts.entries()) {
      localStorage.setItem(`pc1211/work/${index}`, text);
    }
  }, works);
  await page.close();
}

/** Serves the page at `/page`, and `blog` anywhere else. Returns the server's address. */
export async function serve(test, blog = "") {
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", "text/html");
    response.end(
      url === "/page" ? readFileSync(new URL(PAGE)) : `<link rel="icon" href="data:,">${blog}`,
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Taps each button with a finger, where it is, without scrolling to it. */
export async function tap(page, ...names) {
  for (const name of names) {
    const box = await page.getByRole("button", { name, exact: true }).boundingBox();
    await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  }
}

/** Fails unless all of each element is on the screen, uncovered, and needs no scrolling. */
export async function assertInSight(page, ...selectors) {
  for (const selector of selectors) {
    const element = page.locator(`${selector} >> visible=true`).first();
    const trouble = await element.evaluate((it) => {
      const { left, right, top, bottom } = it.getBoundingClientRect();
      const middle = (left + right) / 2;
      const isMine = (x, y) => {
        const found = document.elementFromPoint(x, y);
        return found && (it.contains(found) || found.parentNode === it.parentNode);
      };
      if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
        return "is off the screen";
      }
      if (it.scrollHeight > it.clientHeight + 2 && it.clientHeight > 0) {
        return "needs scrolling";
      }
      return isMine(middle, top + 3) && isMine(middle, bottom - 3) ? "" : "is covered or cut";
    });
    assert.equal(trouble, "", `${selector} ${trouble}`);
  }
}

export async function downloaded(page, action) {
  const waiting = page.waitForEvent("download");
  await action();
  const download = await waiting;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Fills the browser's storage. It is for `addInitScript`. */
export function fillStorage() {
  for (let size = 1 << 22; size >= 16; size /= 2) {
    try {
      localStorage.setItem(`other ${size}`, "x".repeat(size));
    } catch {}
  }
}
