// The site's size, the time to its title screen, and its speed against the native build. scripts/test-web --bench runs it.

import { readFileSync } from "node:fs";
import {
  embedding,
  gzippedKilobytes,
  inProject,
  launch,
  MOST_KILOBYTES,
  native,
  serve,
  Visitor,
} from "../tests/web/support.js";

const RUNS = 7;
const FRAMES = 10_000;
const WORKLOADS = ["benches/workloads/basic.bas", "tapes/abashi.tap"];

async function median(measure) {
  const figures = [];
  for (let run = 0; run < RUNS; run++) figures.push(await measure());
  return figures.sort((first, second) => first - second)[RUNS >> 1];
}

function report(what, figure, unit, isGood) {
  console.log(`${what}: ${figure.toFixed(0)}${unit}${isGood ? "" : ", which misses the budget"}`);
  if (!isGood) process.exitCode = 1;
}

/** Each visit has a new profile, so nothing is cached. */
async function timeToTitle(browser, url) {
  const context = await browser.newContext();
  await context.addInitScript(() => {
    window.titleAt = new Promise((resolve) => {
      const look = () => {
        const isShown = document.querySelector("ts-2068")?.text?.().join().includes("Ancient Game");
        if (isShown) resolve(performance.now());
        else requestAnimationFrame(look);
      };
      look();
    });
  });
  const time = await (await Visitor.at(context, url)).page.evaluate(() => window.titleAt);
  await context.close();
  return time;
}

/** The native time leaves out starting the process and opening the file. */
async function shareOfNativeSpeed(browser, url, workload) {
  const nativeTime = (frames) => {
    const start = performance.now();
    native("run", inProject(workload), "-e", `wait ${frames}`);
    return performance.now() - start;
  };
  const context = await browser.newContext();
  const visitor = await Visitor.at(context, url);
  const browserTime = await visitor.element.evaluate(async (element, frames) => {
    await element.ready;
    const start = performance.now();
    await element.wait(frames);
    return performance.now() - start;
  }, FRAMES);
  await context.close();
  return (nativeTime(FRAMES) - nativeTime(1)) / browserTime;
}

const size = gzippedKilobytes();
report("The whole site, gzipped", size, " KB", size <= MOST_KILOBYTES);

const browser = await launch();
const { url } = await serve();
const time = await median(() => timeToTitle(browser, url));
report("From navigation to the title", time, " ms", time <= 1000);
for (const workload of WORKLOADS) {
  const files = {
    "run.html": embedding('<ts-2068 paused src="program"></ts-2068>'),
    program: readFileSync(inProject(workload)),
  };
  const page = `${(await serve(files)).url}run.html`;
  const share = await median(() => shareOfNativeSpeed(browser, page, workload));
  report(`Speed against native, ${workload}`, 100 * share, "%", share >= 1 / 3);
}
await browser.close();
