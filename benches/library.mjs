// Searching and scrolling a library of 5,000 entries, in the page and in the window. docs/performance.md has the command.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { INDEX, indexOf, manyRows, standIn } from "../tests/web/stand-in.js";
import { launch, Visitor } from "../tests/web/support.js";

const ENTRIES = 5000;
const STEPS = 60;
/** A longer delay than this is felt. */
const MOST_MILLISECONDS = 100;
/** Each search is one key away from the last, and has other results. */
const SEARCHES = ["1", "19", "198", "1984", "198", "19", "1", ""];

function report(what, times) {
  times.sort((first, second) => first - second);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)];
  console.log(`${what}: ${median.toFixed(1)} ms, and at most ${slowest.toFixed(1)} ms`);
  if (median > MOST_MILLISECONDS) process.exitCode = 1;
}

/** The time of the page's own code and of the layout, without the wait for the display. */
async function measurePage(archive) {
  const browser = await launch();
  const visitor = await Visitor.at(await browser.newContext({ serviceWorkers: "block" }), archive.site);
  await visitor.button("Library").click();
  await visitor.button("Online archive").click();
  await visitor.isTold(`${ENTRIES} programs`);
  const measure = async ({ shadowRoot }, [steps, searches]) => {
    const [field, cards] = [".library input", ".cards"].map((selector) => shadowRoot.querySelector(selector));
    const timesOf = async (element, event, change) => {
      const times = [];
      for (let step = 0; step < steps; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        change(step);
        element.dispatchEvent(new Event(event));
        cards.getBoundingClientRect();
        times.push(performance.now() - start);
      }
      return times;
    };
    const scrolling = await timesOf(cards, "scroll", () => cards.scrollBy(0, cards.clientHeight));
    const search = (step) => Object.assign(field, { value: searches[step % searches.length] });
    return { scrolling, searching: await timesOf(field, "input", search) };
  };
  const { scrolling, searching } = await visitor.element.evaluate(measure, [STEPS, SEARCHES]);
  report("The page, a key of a search", searching);
  report("The page, scrolling by a screenful", scrolling);
  await browser.close();
}

/** The CPU time of the window's main thread, which handles the key and draws, here with no GPU. */
async function measureWindow(archive) {
  const home = mkdtempSync(join(tmpdir(), "ts2068-bench-"));
  const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x528x24"];
  const server = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] });
  const display = `:${await once(server.stdout, "data")}`.trim();
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: display, TS2068_ARCHIVE: archive.address };
  // With no Vulkan driver, the window does not use a GPU that is emulated on other threads.
  const emulator = spawn(process.env.TS2068_BINARY, { env: { ...env, VK_ICD_FILENAMES: "none" }, stdio: "ignore" });
  const cpuTime = () => readFileSync(`/proc/${emulator.pid}/schedstat`, "utf8").split(" ")[0] / 1e6;
  const timesOf = async (keys, pause = 200) => {
    const times = [];
    for (const key of keys) {
      const start = cpuTime();
      execFileSync("xdotool", ["key", key], { env });
      await sleep(pause);
      times.push(cpuTime() - start);
    }
    return times;
  };
  try {
    execFileSync("xdotool", ["search", "--sync", "--name", "ts2068", "windowfocus", "--sync"], { env });
    archive.requests.length = 0;
    await timesOf(["ctrl+shift+l", "Tab", "Tab"], 2000);
    const [opening] = await timesOf(["Return"], 2000);
    console.log(`The window, all the frames that open the archive's shelf: ${opening.toFixed(0)} ms`);
    if (!archive.requests.includes(INDEX)) throw new Error("the window has not opened the archive");
    report("The window, Page Down", await timesOf(Array(STEPS).fill("Next")));
    const keys = [..."1984", ...Array(4).fill("BackSpace")];
    report("The window, a key of a search", await timesOf(Array.from({ length: STEPS }, (_, at) => keys[at % 8])));
  } finally {
    emulator.kill();
    await once(emulator, "exit");
    server.kill();
    rmSync(home, { recursive: true });
  }
}

const archive = await standIn({ [INDEX]: indexOf(manyRows(ENTRIES)) });
await measurePage(archive);
await measureWindow(archive);
archive.stop();
