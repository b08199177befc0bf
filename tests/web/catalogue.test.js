// Picking a file from a tape that has several.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, native, profile, serve, temporaryFolder, UPRIGHT, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve();

const CODE = 3;
const DISPLAY_FILE = 0x4000;
const RED_PAPER = 0x10;
const SCREEN = Buffer.alloc(6912).fill(RED_PAPER, 6144);

function words(...numbers) {
  return Buffer.from(Uint16Array.from(numbers).buffer);
}

function block(flag, bytes) {
  const checksum = bytes.reduce((sum, byte) => sum ^ byte, flag);
  return Buffer.concat([words(bytes.length + 2), Buffer.of(flag), bytes, Buffer.of(checksum)]);
}

function screenFile(name) {
  const header = [Buffer.of(CODE), Buffer.from(name.padEnd(10)), words(SCREEN.length, DISPLAY_FILE, 0x8000)];
  return Buffer.concat([block(0, Buffer.concat(header)), block(0xff, SCREEN)]);
}

function programFile(t, name) {
  const path = join(temporaryFolder(t), name);
  writeFileSync(`${path}.bas`, `10 PRINT "this is ";"${name}"\n`);
  native("tokenize", `${path}.bas`, "-o", `${path}.tap`);
  return readFileSync(`${path}.tap`);
}

/** The tape's last file is cut short. */
async function atCatalogue(t, options) {
  const visitor = await Visitor.at(await profile(t, browser, options), `${url}#start=basic`);
  await visitor.call("wait", 1);
  assert.ok(await visitor.button("Catalogue").isHidden());
  const files = [programFile(t, "first"), screenFile("red"), programFile(t, "second"), screenFile("cut")];
  await visitor.opens({ "several.tap": Buffer.concat(files).subarray(0, -100) });
  await visitor.sees("this is first");
  await visitor.button("Catalogue").click();
  return visitor;
}

test("the catalogue lists a tape's files, and one click runs any program", async (t) => {
  const visitor = await atCatalogue(t);
  const rows = visitor.page.getByRole("dialog").getByRole("listitem");
  assert.equal(await rows.count(), 4);
  assert.match(await rows.nth(1).innerText(), /red.*SCREEN\$, 6912 bytes/s);
  assert.match(await rows.nth(3).innerText(), /cut short/);
  assert.equal(await rows.nth(3).getByRole("button").count(), 0);
  await visitor.button("Run second").click();
  await visitor.sees("this is second");
  await visitor.types("print 6*7\n");
  await visitor.sees("42");
});

test("the catalogue closes when another file is dropped on it", async (t) => {
  const visitor = await atCatalogue(t);
  const dataTransfer = await visitor.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['10 PRINT "dropped"'], "dropped.bas"));
    return transfer;
  });
  await visitor.page.getByRole("dialog").dispatchEvent("drop", { dataTransfer });
  await visitor.sees("dropped");
  assert.equal(await visitor.page.getByRole("dialog").count(), 0);
});

test("the catalogue shows a listing and a picture, within a phone's width", async (t) => {
  const visitor = await atCatalogue(t, UPRIGHT);
  const dialog = visitor.page.getByRole("dialog");
  const fits = () => dialog.evaluate((element) => element.scrollWidth <= element.clientWidth);
  assert.ok(await fits());
  await visitor.button("List second").click();
  assert.match(await dialog.locator("pre").innerText(), /10 PRINT "this is ";"second"/);
  await visitor.button("Back to the catalogue").click();
  assert.equal(await visitor.button("List second").and(dialog.locator(":focus")).count(), 1);

  await visitor.button("Show red").click();
  const [red, green, blue] = await dialog.getByRole("img", { name: "red" }).evaluate(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, -image.naturalWidth / 2, -image.naturalHeight / 2);
    return [...context.getImageData(0, 0, 1, 1).data];
  });
  assert.ok(red > 150 && green === 0 && blue === 0, `${[red, green, blue]}`);
  assert.ok(await fits());
});

test("one click in the catalogue downloads a file in any form that suits it", async (t) => {
  const visitor = await atCatalogue(t);
  const download = (what) => visitor.downloads(() => visitor.button(`Download ${what}`).click());
  assert.deepEqual(await download("second as TAP"), { name: "second.tap", bytes: programFile(t, "second") });
  assert.deepEqual(await download("red as BIN"), { name: "red.bin", bytes: SCREEN });
  assert.match((await download("first as BAS")).bytes.toString(), /10 PRINT "this is ";"first"/);
  assert.equal((await download("red as PNG")).bytes.toString("latin1", 1, 4), "PNG");
});
