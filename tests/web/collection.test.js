// A site that `ts2068 publish` has made, visited on a phone, in a subfolder of its host.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, native, profile, serve, temporaryFolder, UPRIGHT, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function visit(t, listings) {
  const [tapes, site] = ["tapes", "site"].map((name) => join(temporaryFolder(t), name));
  mkdirSync(tapes);
  for (const [name, text] of Object.entries(listings)) writeFileSync(join(tapes, name), text);
  native("publish", tapes, "-o", site, "--player", process.env.TS2068_SITE);
  const names = readdirSync(site, { recursive: true }).filter((name) => statSync(join(site, name)).isFile());
  const { url } = await serve(
    Object.fromEntries(names.map((name) => [`club/${name}`, readFileSync(join(site, name))])),
  );
  return Visitor.at(await profile(t, browser, UPRIGHT), `${url}club/index.html`);
}

test("a visitor searches, plays with one tap, and comes back to the search", async (t) => {
  const visitor = await visit(t, {
    "Café & co #1.bas": '10 CLEAR 24999: PRINT "made for a Spectrum": PAUSE 0\n',
    "club.bas": '#! zmakebas -n chess\n10 PRINT "e2-e4"\n#! zmakebas -n <i>darts\n10 PRINT "bull"\n',
  });
  const { page } = visitor;
  await visitor.isTold("3 programs");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.getByRole("searchbox").fill("cafe");
  await visitor.isTold("1 of 3 programs");
  await page.getByRole("link", { name: "Play Café & co #1" }).tap();
  await visitor.isRunning("Spectrum");
  await visitor.sees("made for a Spectrum");

  await page.goBack();
  await visitor.isTold("1 of 3 programs");
  await page.getByRole("searchbox").fill("darts club");
  await page.getByRole("link", { name: "<i>darts", exact: true }).tap();
  assert.match(await page.locator("pre").innerText(), /10 PRINT "bull"/);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).tap();
  assert.equal((await download).suggestedFilename(), "club.bas");
  await page.getByRole("link", { name: "Play" }).tap();
  await visitor.isRunning("darts");
  await visitor.sees("bull");
});

test("more programs come as the visitor scrolls", async (t) => {
  const copies = Array.from({ length: 300 }, (_, index) => [`game ${1000 + index}.bas`, "10 PRINT 1\n"]);
  const { page } = await visit(t, Object.fromEntries(copies));
  await page.waitForFunction(() => {
    scrollTo(0, document.body.scrollHeight);
    return document.querySelector("#programs li:last-child")?.textContent.includes("game 1299");
  });
  assert.equal(await page.locator("#programs li").count(), 300);
});
