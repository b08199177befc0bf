// The library, and the online archive behind it. A stand-in on another port takes the archive's place.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { INDEX, indexOf, manyRows, standIn } from "./stand-in.js";
import { fillStorage, launch, native, profile, temporaryFolder, UPRIGHT, Visitor } from "./support.js";

const FROG = "TAP/ARCADE/frog%20%231.tap";
const ROWS = [
  "TAP/ARCADE/frog #1.tap\tR\tFrog Hop\t1984\tTimex\t40\t12",
  "TAP/GAMES/mine.tap\tL\t<img src=x onerror=alert(1)>\t198x\t\t40\tjavascript:1",
  "TAP/../../up.tap\tL\tUp\t\t\t40\t",
];

const browser = await launch();
after(() => browser.close());

async function visit(t, { rows = ROWS, options = {}, link = "" } = {}) {
  const path = join(temporaryFolder(t), "frog");
  writeFileSync(`${path}.bas`, '10 PRINT "hop";"ped"\n');
  native("tokenize", `${path}.bas`, "-o", `${path}.tap`);
  const archive = await standIn({ [INDEX]: indexOf(rows), [FROG]: readFileSync(`${path}.tap`) });
  t.after(archive.stop);
  return { archive, visitor: await Visitor.at(await profile(t, browser, options), archive.site + link) };
}

async function opensArchive(visitor) {
  await visitor.button("Library").click();
  await visitor.button("Online archive").click();
}

test("ABASHI starts first, and the keyboard starts YATZ and then resumes ABASHI with nothing fetched", async (t) => {
  const { visitor, archive } = await visit(t);
  await visitor.sees("to Continue");
  await visitor.types("\n");
  await visitor.sees("2/3");
  await visitor.page.keyboard.press("Control+Shift+L");
  await visitor.isTold("3 programs");
  assert.equal(await visitor.page.locator(".cards img").count(), 3);
  for (const key of ["ArrowRight", "Enter"]) await visitor.page.keyboard.press(key);
  await visitor.sees("Roll 1");

  await visitor.chooses("Library…");
  await visitor.types("resume aba");
  await visitor.page.keyboard.press("Escape");
  await visitor.types(" r");
  await visitor.sees("Roll 2");
  await visitor.button("Library").click();
  // The last search has gone, so that this one starts afresh.
  await visitor.isTold("4 programs");
  await visitor.types("resume aba\n");
  await visitor.sees("2/3");
  assert.deepEqual(archive.requests, []);
});

test("a phone plays a tape of the archive, whose text stays text, and plays it again when that is down", async (t) => {
  const { visitor, archive } = await visit(t, { options: UPRIGHT });
  await opensArchive(visitor);
  await visitor.isTold("2 programs");
  await visitor.page.getByText("<img src=x onerror=alert(1)>").waitFor();
  assert.equal(await visitor.page.getByRole("link").getAttribute("href"), "https://timexsinclair.com/?p=12");
  await visitor.button(/^Frog Hop/).tap();
  await visitor.sees("hopped");
  await visitor.isRunning("Frog Hop");
  assert.deepEqual(archive.requests, [INDEX, FROG]);

  archive.files[INDEX] = 500;
  await visitor.page.clock.setSystemTime(Date.now() + 7_200_000);
  await visitor.page.reload();
  await opensArchive(visitor);
  await visitor.isTold("error 500. This list is an earlier copy");
  await visitor.button(/works offline/).tap();
  await visitor.sees("hopped");
});

test("each failure of the archive is told, and can be tried again", async (t) => {
  const { visitor, archive } = await visit(t);
  // This makes a stall last for a moment, and leaves the other requests their time.
  await visitor.page.evaluate(() => {
    const timeout = AbortSignal.timeout;
    AbortSignal.timeout = (time) => timeout(window.isImpatient ? 50 : time);
  });
  archive.files[INDEX] = 500;
  await opensArchive(visitor);
  await visitor.isTold("error 500");
  for (const [reply, cause] of [
    ["<!doctype html>", "such as a web page"],
    [indexOf(ROWS, 2), "needs a newer ts2068"],
    [Buffer.alloc(5 << 20), "over the limit of 4 MB"],
    [null, "took too long"],
    [indexOf(ROWS), "2 programs"],
  ]) {
    archive.files[INDEX] = reply;
    await visitor.page.evaluate((isStalled) => Object.assign(window, { isImpatient: isStalled }) && 0, reply === null);
    await visitor.button("Try again").click();
    await visitor.isTold(cause);
  }
  await visitor.button(/^<img/).click();
  await visitor.isTold("may have been withdrawn");
});

test("a link can neither name a tape of the archive nor another archive", async (t) => {
  const { visitor, archive } = await visit(t, { link: "#archive=other/&start=archive:TAP/GAMES/mine.tap" });
  await visitor.isTold("only the library opens");
  assert.deepEqual(archive.requests, []);
  await opensArchive(visitor);
  await visitor.isTold("2 programs");
  assert.deepEqual(archive.requests, [INDEX]);
});

test("only the cards in view are drawn of 5,000, and a gamepad works them", async (t) => {
  const { visitor } = await visit(t, { rows: [...manyRows(4999), ROWS[0]] });
  const presses = async (...numbers) => {
    for (const number of numbers.flatMap((number) => [number, -1])) {
      await visitor.page.evaluate((number) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === number }));
        navigator.getGamepads = () => [{ mapping: "standard", axes: [], buttons }];
      }, number);
      await visitor.framesShown(2);
    }
  };
  const [A, Y, SELECT] = [0, 3, 8];
  await visitor.sees("to Continue");
  await presses(SELECT, Y);
  await visitor.isTold("5000 programs");
  await visitor.page.locator(".cards").evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await visitor.button(/^Frog Hop/).waitFor();
  assert.ok((await visitor.page.locator(".cards li").count()) < 100);
  await visitor.types("frog");
  await visitor.isTold("1 of 5000");
  await presses(A);
  await visitor.sees("hopped");
});

test("the archive's copies give way to a quick save when the storage is full", async (t) => {
  const { visitor } = await visit(t, { rows: manyRows(5000) });
  await opensArchive(visitor);
  await visitor.isTold("5000 programs");
  await visitor.button("Close").click();
  await visitor.page.evaluate(fillStorage);
  await visitor.button("Quick save").click();
  await visitor.isTold("slot 1");
  const keys = await visitor.page.evaluate(() => Object.keys(localStorage).join());
  assert.ok(keys.includes("slots/1") && !keys.includes("Archive"), keys);
});
