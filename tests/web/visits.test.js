// Coming back: nothing that was made on an earlier visit is lost or taken for something else.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { COUNTER, fillStorage, launch, mockSpectrumRom, profile, serve, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve();
const prompt = `${url}#start=basic`;

async function scores(visitor, points, total = points) {
  await visitor.sees("SCORE ");
  await visitor.types(`${points}\n`);
  await visitor.sees(`SCORE ${total}.`);
}

/** Leaves the site, and comes back to its plain address. */
async function comesBack(visitor) {
  await visitor.page.goto("about:blank");
  await visitor.page.goto(url);
  await visitor.sees("to Continue");
}

async function opensStored(visitor, button) {
  await visitor.button("My files").click();
  await visitor.button(button).first().click();
}

function editorHas(visitor, text) {
  return visitor.page.waitForFunction((text) => document.querySelector("#listing").value === text, text);
}

test("two listings each have their own run", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.runs(COUNTER);
  await scores(visitor, 11);
  await visitor.runs(`${COUNTER}30 REM another\n`);
  await visitor.sees("SCORE 0.");
  assert.ok(await visitor.button("Resume").isHidden());
  await scores(visitor, 22);
  await visitor.runs(COUNTER);
  await visitor.button("Resume").click();
  await visitor.sees("SCORE 11.");
});

test("a game stays one step away after ENTER at its title, and after a reload", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.sees("to Continue");
  await visitor.call("type", "\n\n\nr135r");
  await visitor.sees("Roll 3");
  await visitor.call("wait", 600);
  const game = await visitor.screen();
  for (const _ of [1, 2]) {
    await comesBack(visitor);
    await visitor.isTold(/Resume abashi, played \d+ s/);
    await visitor.page.locator(".offer .thumbnail img").waitFor();
    await visitor.types("\n");
    await visitor.sees("2/3");
  }
  await visitor.page.getByRole("group", { name: "Machine" }).getByRole("button", { name: "Resume" }).click();
  await visitor.sees("Roll 3");
  assert.equal(await visitor.screen(), game);
});

test("what was played last is offered, though a forgotten tab closes later", async (t) => {
  const context = await profile(t, browser);
  const forgotten = await Visitor.at(context, url);
  await forgotten.sees("to Continue");
  await forgotten.types("\n");
  await forgotten.sees("2/3");
  const visitor = await Visitor.at(context, `${url}#start=yatz`);
  await visitor.sees("Roll 1");
  await visitor.types(" r");
  await visitor.sees("Roll 2");
  await visitor.page.goto("about:blank");
  await forgotten.call("wait", 60);
  await comesBack(forgotten);
  await forgotten.button("Resume").click();
  await forgotten.sees("Roll 2");
});

test("a changed ABASHI loads by its name, and not the built-in one", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.saves("abashi");
  await comesBack(visitor);
  await visitor.button("BASIC").click();
  await visitor.sees("TS 2068 BASIC");
  await visitor.loads("abashi");
});

test("the built-in games and the BASIC button work after a Spectrum's ROM, a TC 2048 or a cartridge", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  // An LROS that turns the border blue, and loops for ever.
  const lros = Buffer.alloc(9 + 0x2000);
  lros.write("\0\x02\0\0\0\0\0\0\0\0\x01\x05\0\xFE\xF3\x3E\x01\xD3\xFE\x18\xFE", "latin1");
  await visitor.opens({ "loop.dck": lros });
  await visitor.isRunning("loop.dck");
  await visitor.button("BASIC").click();
  await visitor.sees("TS 2068 BASIC");

  await visitor.opens({ "48.rom": mockSpectrumRom() });
  await visitor.button("YATZ").click();
  await visitor.sees("Roll 1");
  await visitor.chooses("Model TC 2048");
  await visitor.button("YATZ").click();
  await visitor.sees("Roll 1");
  await visitor.types(" r");
  await visitor.sees("Roll 2");
  await comesBack(visitor);
  await visitor.button("Resume").click();
  await visitor.sees("Roll 2");
});

test("a SAVE that finds the storage full is shown as not stored, and is stored once there is room", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.page.evaluate(fillStorage);
  await visitor.saves("late");
  await visitor.isTold("storage is full");
  await visitor.button("My files").click();
  await visitor.page.getByRole("listitem").filter({ hasText: "late.tap" }).getByText("Not stored yet").waitFor();
  await visitor.button("Close").click();
  await visitor.page.evaluate(() => localStorage.removeItem("0"));
  await visitor.page.getByText("storage is full").waitFor({ state: "hidden" });
  await visitor.page.reload();
  await visitor.loads("late");
});

test("a backup brings everything to another browser, and a removed file no longer shows", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.saves("mine");
  await visitor.runs(COUNTER);
  await scores(visitor, 5);
  await visitor.button("My files").click();
  const backup = await visitor.downloads(() => visitor.button("Back up everything").click());

  const other = await Visitor.at(await profile(t, browser), prompt);
  const choosing = other.page.waitForEvent("filechooser");
  await opensStored(other, "Restore a backup");
  await (await choosing).setFiles({ name: backup.name, mimeType: "application/zip", buffer: backup.bytes });
  await other.isTold("from the backup");
  await other.loads("mine");
  await opensStored(other, "Resume Run of listing.bas");
  await other.sees("SCORE 5.");
  await opensStored(other, "Open 10 LET n=0");
  await editorHas(other, COUNTER);

  other.page.once("dialog", (dialog) => dialog.accept());
  await opensStored(other, "Remove mine.tap");
  await other.button("Download mine.tap").waitFor({ state: "detached" });
});

test("each tab keeps its own draft, and both are in My files", async (t) => {
  const context = await profile(t, browser);
  const first = await Visitor.at(context, url);
  await first.runs("10 REM the first tab's");
  await first.sees("0 OK");
  const second = await Visitor.at(context, url);
  await second.runs("10 PRINT 2: REM another");
  await second.sees("0 OK");
  await first.page.reload();
  await editorHas(first, "10 REM the first tab's");
  await opensStored(second, "Open 10 REM the first tab's");
  await editorHas(second, "10 REM the first tab's");
  await opensStored(first, "Open 10 PRINT 2: REM another");
  await editorHas(first, "10 PRINT 2: REM another");
});

test("a link gives the sender's listing every time, and a change to it is a draft", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.runs('10 PRINT "as sent"');
  await visitor.sees("as sent");
  const link = await visitor.link("Get a link");
  await visitor.page.goto(link);
  await visitor.page.locator("ts-2068[src]").waitFor();
  await visitor.call("wait", 1);
  await visitor.runs('10 PRINT "as changed"');
  await visitor.sees("as changed");
  await visitor.page.goBack();
  await visitor.editor.fill("10 REM after going back");
  await visitor.page.reload();
  await editorHas(visitor, "10 REM after going back");

  await visitor.page.goto(link);
  await editorHas(visitor, '10 PRINT "as sent"');
  await visitor.sees("as sent");
  await opensStored(visitor, 'Open 10 PRINT "as changed"');
  await editorHas(visitor, '10 PRINT "as changed"');
});

const released = process.env.TS2068_RELEASED_04B53C1;
const needsReleased = { skip: !released && "needs TS2068_RELEASED_04B53C1" };

test("what the second release stored in a browser opens whole", needsReleased, async (t) => {
  const stored = JSON.parse(readFileSync(join(released, "browser.json"), "utf8"));
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
  const visitor = await Visitor.at(await profile(t, browser, { storageState }), url);
  await editorHas(visitor, stored["ts2068-draft"]);
  await visitor.button("Resume").click();
  await visitor.sees("SCORE 500");
  assert.equal(await visitor.button("Skip the waiting").getAttribute("aria-pressed"), "true");

  await visitor.button("Run").click();
  await visitor.sees("SCORE 0");
  await visitor.page.keyboard.press("PageDown");
  await visitor.sees("SCORE 500");
  await visitor.button("BASIC").click();
  await visitor.call("type", 'load "mine"\nrun\n');
  await visitor.sees("kept program");
  await opensStored(visitor, "Open 10 LET n=0");
});

test("the second release's links open", needsReleased, async (t) => {
  const [listing, machine] = readFileSync(join(released, "links.txt"), "utf8").split("\n");
  const context = await profile(t, browser);
  await (await Visitor.at(context, url + listing)).sees("SCORE 0");
  await (await Visitor.at(context, url + machine)).sees("SCORE 500");
});
