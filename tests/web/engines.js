// Each browser engine in a window on an X display of its own, so that keys pass through a real layout.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;

/** Calls `attempt` until it gives something, and gives that. */
export async function until(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (; ; await sleep(50)) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`this never came true: ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A display, and a home folder, for programs that end when it is closed. */
export class Desktop {
  home = mkdtempSync(join(tmpdir(), "ts2068-web-"));
  environment = { PATH: process.env.PATH, HOME: this.home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  #programs = [];

  static async open() {
    const desktop = new Desktop();
    const server = desktop.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24");
    desktop.environment.DISPLAY = `:${parseInt(await once(server.stdout, "data"), 10)}`;
    return desktop;
  }

  start(program, ...args) {
    const child = spawn(program, args, { env: this.environment, stdio: ["ignore", "pipe", "ignore"] });
    this.#programs.unshift({ child, ended: once(child, "exit") });
    child.stdout.resume();
    return child;
  }

  run(program, ...args) {
    return execFileSync(program, args, { env: this.environment, encoding: "utf8", timeout: PATIENCE_MS });
  }

  /** With no window manager, nothing else gives a window the keys. */
  focusWindow() {
    this.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "TS 2068", "windowfocus", "--sync");
  }

  async close() {
    for (const { child, ended } of this.#programs) {
      child.kill();
      await ended;
    }
    rmSync(this.home, { recursive: true, maxRetries: 10 });
  }
}

/** WebDriver's form of a call to `action` in the page. */
function scriptOf(action, args) {
  return { script: `return (${action})(...arguments)`, args };
}

// Each of these gives `goto(url)`, `evaluate(action, ...args)` and `quit()`.

async function startChromium(desktop) {
  const executablePath = process.env.TS2068_CHROMIUM;
  const browser = await chromium.launch({ executablePath, headless: false, env: desktop.environment });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (action, ...args) => page.evaluate(`(${action})(...${JSON.stringify(args)})`),
    quit: () => browser.close(),
  };
}

/** Debian has no geckodriver. Firefox's own protocol, Marionette, is WebDriver's commands as `length:JSON`. */
async function startFirefox(desktop) {
  // Marionette would only pretend that the window has the focus, and dead keys need the real one.
  const preferences = 'user_pref("marionette.port", 0); user_pref("focusmanager.testmode", false);';
  writeFileSync(join(desktop.home, "user.js"), preferences);
  desktop.start("firefox-esr", "--marionette", "--no-remote", "--profile", desktop.home);
  const port = await until(() => Number(readFileSync(join(desktop.home, "MarionetteActivePort"))));
  const socket = connect(port, "127.0.0.1");
  const chunks = socket[Symbol.asyncIterator]();
  const receive = async () => {
    for (let bytes = Buffer.alloc(0); ; ) {
      bytes = Buffer.concat([bytes, (await chunks.next()).value]);
      const start = bytes.indexOf(":") + 1;
      if (start > 0 && bytes.length - start === parseInt(bytes.subarray(0, start), 10))
        return JSON.parse(bytes.subarray(start));
    }
  };
  const send = async (command, parameters) => {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await send("NewSession", {});
  return {
    goto: (url) => send("Navigate", { url }),
    evaluate: (action, ...args) => send("ExecuteScript", scriptOf(action, args)),
    quit: () => socket.destroy(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startWebKit(desktop) {
  const port = await freePort();
  desktop.start("WebKitWebDriver", `--port=${port}`);
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message || value.error);
    return value;
  };
  await until(() => send("status", undefined, "GET"));
  const session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
  return {
    goto: (url) => send(`${session}/url`, { url }),
    evaluate: (action, ...args) => send(`${session}/execute/sync`, scriptOf(action, args)),
    quit: () => send(session, undefined, "DELETE"),
  };
}

export const ENGINES = { Chromium: startChromium, Firefox: startFirefox, WebKitGTK: startWebKit };
