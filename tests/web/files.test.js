// Opening files, and losing nothing that is saved.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  fillStorage,
  inProject,
  launch,
  mockSpectrumRom,
  native,
  profile,
  serve,
  temporaryFolder,
  Visitor,
} from "./support.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve();
const prompt = `${url}#start=basic`;

function listed(t, bytes) {
  const tape = join(temporaryFolder(t), "saved.tap");
  writeFileSync(tape, bytes);
  return native("list", tape);
}

test("a SAVE outlasts a reload, loads again, and downloads as a TAP", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.saves("mine");
  await visitor.page.reload();
  await visitor.loads("mine");

  await visitor.button("My files").click();
  const { name, bytes } = await visitor.downloads(() => visitor.button("Download mine.tap").click());
  assert.equal(name, "mine.tap");
  assert.match(listed(t, bytes), /10 PRINT "this is ";"mine"/);
});

test("two tabs lose no save, and each finds the other's", async (t) => {
  const context = await profile(t, browser);
  const [first, second] = [await Visitor.at(context, prompt), await Visitor.at(context, prompt)];
  await Promise.all([first.saves("one"), second.saves("two")]);
  await first.page.waitForFunction(() => Object.keys(localStorage).filter((key) => key.endsWith(".tap")).length === 2);
  await first.loads("two");
  const third = await Visitor.at(context, prompt);
  await third.loads("one");
  await third.loads("two");
});

const FAILING_STORAGE = {
  "storage is full": fillStorage,
  "refuses storage": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    });
  },
};

for (const [cause, spoil] of Object.entries(FAILING_STORAGE)) {
  test(`a SAVE is offered as a download when the page is told: ${cause}`, async (t) => {
    const context = await profile(t, browser);
    await context.addInitScript(spoil);
    const visitor = await Visitor.at(context, prompt);
    await visitor.saves("rescued");
    await visitor.isTold(cause);
    const warnsOfClosing = () =>
      visitor.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    assert.ok(await warnsOfClosing());
    const { bytes } = await visitor.downloads(() => visitor.button("Download").click());
    assert.match(listed(t, bytes), /rescued/);
    assert.ok(!(await warnsOfClosing()));
  });
}

test("closing the tab loses neither the run nor the editor's text", async (t) => {
  const context = await profile(t, browser);
  const visitor = await Visitor.at(context, url);
  await visitor.runs('10 INPUT "Which word? ";a$: PRINT "kept ";a$: PAUSE 0');
  await visitor.sees("Which word?");
  await visitor.types("safe\n");
  await visitor.sees("kept safe");
  await visitor.page.goto("about:blank");

  const next = await Visitor.at(context, url);
  assert.match(await next.page.locator("#listing").inputValue(), /^10 INPUT "Which word/);
  await next.button("Resume").click();
  await next.sees("kept safe");
});

test("a snapshot, a screenshot and a printout download, and the snapshot opens natively", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.runs('10 LPRINT "on paper": PRINT "on screen"');
  await visitor.isTold("printed to");
  const snapshot = await visitor.downloads(() => visitor.chooses("Save snapshot as SZX"));
  const path = join(temporaryFolder(t), snapshot.name);
  writeFileSync(path, snapshot.bytes);
  assert.match(native("run", path, "-e", "text"), /^on screen/m);
  const picture = await visitor.downloads(() => visitor.chooses("Save screenshot as PNG"));
  assert.deepEqual([picture.name, picture.bytes.toString("latin1", 1, 4)], ["listing.png", "PNG"]);
  await visitor.button("My files").click();
  const paper = await visitor.downloads(() => visitor.button("Download printout-1.txt").click());
  assert.equal(paper.bytes.toString(), "on paper\n");
});

test("a cassette recording opens, and so does a listing in any encoding", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  const recording = join(temporaryFolder(t), "yatz.wav");
  native("convert", inProject("tapes/yatz.tap"), recording);
  await visitor.opens({ "cassette.wav": readFileSync(recording) });
  await visitor.page.getByText("Roll 1").first().waitFor();
  for (const [encoding, mark] of [
    ["latin1", ""],
    ["utf16le", "\uFEFF"],
    ["utf8", "\uFEFF"],
  ]) {
    await visitor.opens({ "pounds.bas": Buffer.from(`${mark}10 PRINT "£ in ${encoding}"\r\n`, encoding) });
    await visitor.sees(`£ in ${encoding}`);
  }
});

test("a saved web page runs its listing, and nothing in it is run or fetched", async (t) => {
  const { url: address, requests } = await serve();
  const visitor = await Visitor.at(await profile(t, browser), `${address}#start=basic`);
  const page = `<html><img src="${address}seen.png"><script src="${address}seen.js"></script>
    <p>10 IF 1&lt;2 THEN\n PRINT &quot;from <b>HTML</b>&quot;<br>20 STOP</p>`;
  for (const padding of ["", `<!--${"x".repeat(300_000)}-->`]) {
    await visitor.opens({ "page.html": Buffer.from(page.replace("from", `from ${padding.length}`) + padding) });
    await visitor.sees(`from ${padding.length} HTML`);
  }
  assert.ok(!requests.some((path) => path.includes("seen")));
});

const hello = (extension) => readFileSync(inProject(`tests/recordings/hello.${extension}`));

for (const [name, bytes] of Object.entries({
  "a.flac": hello("flac"),
  "a.mp3": hello("mp3"),
  "a.ogg": hello("ogg"),
  "a.oga": hello("oga"),
  "a.flac.gz": gzipSync(hello("flac")),
})) {
  test(`the browser decodes the recording ${name}`, async (t) => {
    const visitor = await Visitor.at(await profile(t, browser), prompt);
    await visitor.opens({ [name]: bytes });
    await visitor.page.getByText("0 OK").first().waitFor();
    await visitor.sees("hello");
  });
}

test("an Opus recording, and a FLAC with no sound left, each get a message", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.opens({ "a.opus": hello("opus") });
  await visitor.isTold("a.opus: cannot read the recording: it is in the Opus format");
  await visitor.opens({ "a.flac": hello("flac").subarray(0, 30) });
  await visitor.isTold("a.flac: the browser cannot decode it");
});

test("Open is disabled until the emulator has arrived, so that no click on it is lost", async (t) => {
  const context = await profile(t, browser);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await context.route("**/ts2068.wasm", (route) => released.then(() => route.continue()));
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "domcontentloaded" });
  const visitor = new Visitor(page);
  assert.ok(await visitor.button("Open").isDisabled());
  release();
  await visitor.opens({ "early.bas": '10 PRINT "early"' });
  await visitor.sees("early");
});

test("a dropped file opens", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.sees("to Continue");
  const dataTransfer = await visitor.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['10 PRINT "dropped"'], "dropped.bas"));
    return transfer;
  });
  await visitor.page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await visitor.sees("dropped");
});

test("a ROM that is opened as two halves is still in use after a reload", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  const rom = readFileSync(inProject("assets/firmware/firmware.rom"));
  const lastOfFont = 0x3fff;
  rom[lastOfFont] = 77;
  await visitor.opens({ "ext.rom": rom.subarray(0x4000), "home.rom": rom.subarray(0, 0x4000) });
  await visitor.isTold("is now the ROM");
  await visitor.page.reload();
  await visitor.call("wait", 60);
  await visitor.types(`print "byte ";peek ${lastOfFont}\n`);
  await visitor.sees("byte 77");
});

test("a game and a ROM that are chosen together both open, and the ROM is in My files", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  const rom = readFileSync(inProject("assets/firmware/firmware.rom"));
  rom[0x3fff] = 77;
  await visitor.opens({ "game.bas": '10 PRINT "byte ";PEEK 16383', "mine.rom": rom });
  await visitor.sees("byte 77");
  await visitor.button("My files").click();
  await visitor.button("Remove mine.rom").waitFor();
});

test("a printout that is removed does not come back with the next LPRINT", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.call("type", 'lprint "old"\n');
  await visitor.isTold("printed to");
  await visitor.button("Dismiss").click();
  await visitor.button("My files").click();
  visitor.page.on("dialog", (dialog) => dialog.accept());
  for (const name of ["printout-1.txt", "printout-1.png"]) await visitor.button(`Remove ${name}`).click();
  await visitor.button("Close").click();
  await visitor.call("type", 'lprint "new"\n');
  await visitor.isTold("printed to");
  await visitor.button("My files").click();
  const paper = await visitor.downloads(() => visitor.button(/^Download printout.*txt/).click());
  assert.equal(paper.bytes.toString(), "new\n");
});

test("a browser that has no Ogg says so, and does not call the recording damaged", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    HTMLMediaElement.prototype.canPlayType = () => "";
    BaseAudioContext.prototype.decodeAudioData = () => Promise.reject(new Error());
  });
  const visitor = await Visitor.at(context, prompt);
  await visitor.opens({ "a.ogg": hello("ogg") });
  await visitor.isTold("does not know the Ogg format");
});

test("the menu chooses the model, and a Spectrum's ROM that is opened serves Spectrum mode later", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.chooses("Model TC 2068");
  await visitor.isRunning("BASIC (TC 2068)");

  await visitor.opens({ "48.rom": mockSpectrumRom() });
  await visitor.isRunning("BASIC (TC 2068, Spectrum mode");
  await visitor.page.reload();
  await visitor.isRunning("BASIC (TC 2068)");
  await visitor.chooses("Spectrum mode");
  await visitor.isRunning("BASIC (TC 2068, Spectrum mode, 48.rom");
});

test("a Spectrum's program starts as one, with no ROM and no question", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.opens({ "low.bas": '10 CLEAR 24999: PRINT "at ";PEEK 23635+256*PEEK 23636' });
  await visitor.sees("at 23755");
  await visitor.isRunning("low.bas (TC 2068, Spectrum mode)");
});

test("a bad file gets a message with its name as text, and the machine goes on", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.sees("to Continue");
  const name = "<img src=x onerror=fail()>.tap";
  for (const [bytes, cause] of [
    ["", "the file is empty"],
    [Buffer.alloc(400_000, "\x00\x07\xFE"), "this is not a tape"],
  ]) {
    await visitor.opens({ [name]: bytes });
    await visitor.isTold(`${name}: ${cause}`);
  }
  assert.equal(await visitor.page.locator("img").count(), 0);
  await visitor.types("\n");
  await visitor.sees("2/3");
});

test("a message names no option or package, and has a button for its remedy", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), prompt);
  await visitor.opens({ "jump.bas": "10 RANDOMIZE USR 1368" });
  await visitor.isTold("that the built-in firmware lacks");
  assert.doesNotMatch(await visitor.page.locator(".notices").innerText(), /--|package/);

  const chooser = visitor.page.waitForEvent("filechooser");
  await visitor.button("Choose a ROM image").click();
  const rom = readFileSync(inProject("assets/firmware/firmware.rom"));
  rom[0x3fff] = 77;
  await (await chooser).setFiles({ name: "mine.rom", mimeType: "application/octet-stream", buffer: rom });
  await visitor.isTold("mine.rom is now the ROM");
});
