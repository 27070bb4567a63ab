// Each engine through its own WebDriver, since Playwright drives only its own Firefox and WebKit.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = Number(process.env.TIMEOUT_MS ?? 60_000);

export const ENGINES = {
  Chromium: {
    command: ["chromedriver"],
    capabilities: { "goog:chromeOptions": { args: ["--headless", "--no-sandbox"] } },
  },
  Firefox: {
    command: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { args: ["--headless"] } },
  },
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    capabilities: {},
  },
};

/** Tries again until `attempt` stops throwing, and returns what it then gives. */
async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(method, url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${value?.error}: ${value?.message}`);
  return value;
}

/** A browser with empty storage, which is closed when the test ends. */
export async function drive(test, { command: [program, ...words], capabilities }) {
  const port = await freePort();
  const driver = spawn(program, [...words, `--port=${port}`], { stdio: "ignore", detached: true });
  await once(driver, "spawn");
  let session;
  test.after(async () => {
    await (session && call("DELETE", session).catch(() => {}));
    process.kill(-driver.pid);
  });
  const address = `http://127.0.0.1:${port}`;
  await eventually(() => call("GET", `${address}/status`));
  const made = await call("POST", `${address}/session`, {
    capabilities: { alwaysMatch: capabilities },
  });
  session = `${address}/session/${made.sessionId}`;
  test.diagnostic(`${made.capabilities.browserName} ${made.capabilities.browserVersion}`);

  const post = (path, body = {}) => call("POST", session + path, body);
  const evaluate = (script, ...args) => post("/execute/sync", { script, args });
  const onElement = (value, path, body) =>
    eventually(async () => {
      const [id] = Object.values(await post("/element", { using: "css selector", value }));
      await post(`/element/${id}${path}`, body);
    });
  await post("/window/rect", { width: 1200, height: 900 });
  return {
    evaluate,
    visit: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    click: (selector) => onElement(selector, "/click"),
    choose: (selector, path) => onElement(selector, "/value", { text: path }),
    type: (text) => {
      const actions = [...text.replaceAll("\n", "\uE007")].flatMap((value) => [
        { type: "keyDown", value },
        { type: "keyUp", value },
      ]);
      return post("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    has: (selector, text) =>
      eventually(async () => {
        const script = "return document.querySelector(arguments[0])?.textContent ?? null";
        const found = await evaluate(script, selector);
        assert.ok(found?.includes(text), `${selector} has ${JSON.stringify(found)}, not ${text}`);
      }),
    until: (script) =>
      eventually(async () => assert.ok(await evaluate(`return Boolean(${script})`), script)),
  };
}
