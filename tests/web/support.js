// A visitor in headless Chromium, a static server for the built site, and the native emulator to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const UPRIGHT = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 640, height: 360 } };
export const MOST_KILOBYTES = 800;

/** The wasm gets none of these, so every test also checks that a wrong MIME type does no harm. */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };
/** A TAP's header block, and the length and the flag of its data block. */
const BYTES_BEFORE_PROGRAM = 24;
const MOST_FRAMES = 3600;

/** Adds up the numbers that it is given. */
export const COUNTER = '10 LET n=0\n20 PRINT AT 0,0;"SCORE ";n;".": INPUT a: LET n=n+a: GO TO 20\n';

/** It loops for ever, and has just enough of a keyword table to pass for a Spectrum's ROM. */
export function mockSpectrumRom() {
  const rom = Buffer.alloc(0x4000);
  rom.write("\xF3\x18\xFEINKEY\xA4", "latin1");
  return rom;
}

/** An Oliger disk of 400 KB, whose boot program is this listing. */
export function bootDisk(t, listing) {
  const path = join(temporaryFolder(t), "boot");
  writeFileSync(`${path}.bas`, listing);
  native("tokenize", `${path}.bas`, "-o", `${path}.tap`);
  const program = readFileSync(`${path}.tap`).subarray(BYTES_BEFORE_PROGRAM, -1);
  const [tracks, sides] = [40, 2];
  const disk = Buffer.alloc(tracks * sides * 5120);
  disk.writeUInt16LE(program.length, 0);
  disk.writeUInt16LE(program.length, 2);
  program.copy(disk, 4);
  disk.set([tracks, sides, tracks * sides - 1], 0x600);
  // The catalogue ends at once.
  disk[0x620] = 0x80;
  return disk;
}

/** Runs in the page. */
export function fillStorage() {
  for (let size = 1 << 22, count = 0; size > 0; count++) {
    try {
      localStorage.setItem(`${count}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

export function inProject(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function native(...args) {
  return execFileSync(process.env.TS2068_BINARY, args, { encoding: "utf8", stdio: "pipe" });
}

export function launch() {
  return chromium.launch({ executablePath: process.env.TS2068_CHROMIUM });
}

export function siteFiles() {
  const site = process.env.TS2068_SITE;
  return Object.fromEntries(readdirSync(site).map((name) => [name, readFileSync(join(site, name))]));
}

/** The sum of the site's files, each compressed alone as a server would. */
export function gzippedKilobytes() {
  return Object.values(siteFiles()).reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1000;
}

/** Serves the site and `files` on loopback, and lists the paths that were asked for. */
export async function serve(files = {}, headers = {}) {
  const own = siteFiles();
  const requests = [];
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1).split("?")[0]) || "index.html";
    const body = files[name] ?? own[name];
    requests.push(name);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain", ...headers });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, stop };
}

/** A page of someone else's, with these elements in it. */
export function embedding(html) {
  return `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <script type="module" src="ts2068.js"></script>${html}`;
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "ts2068-web-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A browser profile that lasts for one test, which fails if a page throws or calls on another site. */
export async function profile(t, browser, options = {}) {
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (event) => faults.push(event.error().stack));
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url())) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Visitor {
  constructor(page, selector = "ts-2068") {
    this.page = page;
    this.selector = selector;
    this.element = page.locator(selector);
  }

  static async at(context, url) {
    const page = await context.newPage();
    await page.goto(url);
    return new Visitor(page);
  }

  /** Calls a method of the element. A locator would take several times as long. */
  call(method, ...args) {
    const call = ([selector, method, args]) => document.querySelector(selector)[method](...args);
    return this.page.evaluate(call, [this.selector, method, args]);
  }

  async screen() {
    return (await this.call("text")).join("\n");
  }

  async screenBytes() {
    return Buffer.from(await this.element.evaluate(async (element) => [...(await element.peek(0x4000, 6912))]));
  }

  /** Runs frames until the text shows. Between them the page gets turns, in which it may open a file. */
  async sees(text) {
    const isShown = async ([selector, text, most]) => {
      const element = document.querySelector(selector);
      for (let frames = 1; frames < most; frames++) {
        if (element.text().some((row) => row.includes(text))) return true;
        await element.wait(1);
        if (frames % 20 === 0) await new Promise((resolve) => setTimeout(resolve, frames / 100));
      }
      return false;
    };
    const hasShown = await this.page.evaluate(isShown, [this.selector, text, MOST_FRAMES]);
    assert.ok(hasShown, `no "${text}" in:\n${await this.screen()}`);
  }

  async isTold(text) {
    await this.page.locator("[role=alert], [role=status]").filter({ hasText: text }).first().waitFor();
  }

  types(text) {
    return this.page.keyboard.type(text);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  /** The line under the picture names the program and its machine, whenever it has no message. */
  async isRunning(caption) {
    await this.page.locator(".caption").filter({ hasText: caption }).waitFor({ state: "attached" });
  }

  /** Opens the menu, and the section that has this item. Gives the item. */
  async findsInMenu(name) {
    await this.button("Menu").click();
    const item = this.page.getByRole("button", { name, exact: true, includeHidden: true });
    const section = this.page.locator("details").filter({ has: item });
    if (await section.count()) await section.locator("summary").click();
    return this.page.getByRole("dialog").locator(item);
  }

  async chooses(name) {
    await (await this.findsInMenu(name)).click();
  }

  /** Waits for the display's next frames. */
  framesShown(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** `files` maps names to contents. */
  async opens(files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button("Open").click()]);
    const file = ([name, bytes]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
    await chooser.setFiles(Object.entries(files).map(file));
  }

  /** Gives the name and the bytes of the download that `action` starts. */
  async downloads(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "BASIC listing" });
  }

  async runs(listing) {
    if (await this.editor.isHidden()) await this.button("Write").click();
    await this.editor.fill(listing);
    await this.button("Run").click();
  }

  /** Types a program at the prompt, and saves it under its name. */
  async saves(name) {
    await this.call("wait", 60);
    await this.types(`10 print "this is ";"${name}"\nsave "${name}" line 10\n`);
    await this.sees("Start tape");
    await this.types("\n");
    await this.sees("0 OK");
  }

  async loads(name) {
    await this.call("wait", 60);
    await this.types(`cls: load "${name}"\n`);
    await this.sees(`this is ${name}`);
  }

  /** Gives the link that this button makes, and closes its dialog. */
  async link(button = "Share") {
    await this.button(button).click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.button("Close").click();
    return link;
  }
}
