// The editor, links, and self-contained pages.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { COUNTER, inProject, launch, profile, serve, temporaryFolder, Visitor } from "./support.js";

const MARKUP = `"><b id=x onclick='fail()'>&amp;.bas`;
const GREETING = '10 PRINT "hello </script> £"\n';

const browser = await launch();
after(() => browser.close());
const { url } = await serve({ "near.bas": '10 PRINT "from this site"' });

function mistakes(visitor) {
  return visitor.page.getByRole("list", { name: "Mistakes" });
}

async function playsFromDisk(t, path) {
  const visitor = await Visitor.at(await profile(t, browser, { offline: true }), pathToFileURL(path).href);
  await visitor.sees("hello </script> £");
  await visitor.types("print 6*7\n");
  await visitor.sees("42");
  assert.equal(await visitor.page.title(), `${MARKUP} · TS 2068`);
  assert.equal(await visitor.page.locator("#x").count(), 0);
}

test("mistakes are shown at their rows, whether the editor refuses a line or BASIC stops in it", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.runs('10 PRINT "fine"\n\n20 PRNT 5\n30 GO TO\n');
  await mistakes(visitor).getByText("Row 4").waitFor();
  assert.deepEqual(await visitor.page.locator(".wrong").allTextContents(), ["20 PRNT 5", "30 GO TO"]);
  assert.doesNotMatch(await visitor.screen(), /fine/);

  await visitor.runs('10 PRINT "fine"\n\n20 PRINT missing\n');
  await mistakes(visitor).getByText("Row 3: 2 Variable not found, 20:1").waitFor();
});

test("the editor marks every kind of mistake at once, and again after a reload", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  const rows = ['10 PRINT "€"', "#! code sprites.bin 40000", "20 PRNT 5"];
  const marked = async () => {
    await mistakes(visitor).getByText("Row 3").waitFor();
    return visitor.page.locator(".wrong").allTextContents();
  };
  await visitor.runs([...rows, "30 STOP"].join("\n"));
  assert.deepEqual(await marked(), rows);
  await visitor.page.reload();
  assert.deepEqual(await marked(), rows);
});

test("an error is marked in the program that was running, though another has the same size", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.runs('#! zmakebas -n one\n10 LOAD "two"\n#! zmakebas -n two -a 10\n10 PRINT three\n');
  await mistakes(visitor).getByText("Row 4: 2 Variable not found").waitFor();
});

test("an address in a link keeps its + and &, and the link's own fields may follow it", async (t) => {
  const { url, requests } = await serve({ "a+b&c.bas": '10 PRINT "found"', "a b.bas": '10 PRINT "found"' });
  const visitor = await Visitor.at(await profile(t, browser), "about:blank");
  for (const [link, request] of [
    ["#url=a+b&c.bas&machine=tc2068", "a+b&c.bas"],
    ["#url=a%2Bb%26c.bas?x=1&y=2+3", "a+b&c.bas?x=1&y=2+3"],
    ["?url=.%2Fa+b.bas&tracker=1", "a b.bas"],
  ]) {
    await visitor.page.goto("about:blank");
    await visitor.page.goto(url + link);
    await visitor.sees("found");
    assert.equal(decodeURI(await visitor.element.getAttribute("src")), url + request);
    assert.ok(requests.includes(request.split("?")[0]));
  }
});

test("a shared listing runs for a friend, and leaves the friend's own draft alone", async (t) => {
  const author = await Visitor.at(await profile(t, browser), url);
  await author.runs(GREETING);
  await author.sees("hello </script> £");
  const link = await author.link("Get a link");

  const context = await profile(t, browser);
  await (await Visitor.at(context, url)).runs("10 REM my own");
  const friend = await Visitor.at(context, link);
  await friend.sees("hello </script> £");
  assert.equal(await friend.page.locator("#listing").inputValue(), GREETING);
  await friend.runs("10 REM changed");
  assert.equal(await (await Visitor.at(context, url)).page.locator("#listing").inputValue(), "10 REM my own");
});

test("a link carries a tape, or a program that was typed in", async (t) => {
  const [author, friends] = [await Visitor.at(await profile(t, browser), url), await profile(t, browser)];
  await author.button("YATZ").click();
  await author.sees("Roll 1");
  await (await Visitor.at(friends, await author.link())).sees("Roll 1");

  await author.button("BASIC").click();
  await author.call("type", 'print "typed ";"in"\n');
  await (await Visitor.at(friends, await author.link())).sees("typed in");
});

function fieldsOf(link) {
  return new URLSearchParams(new URL(link).hash.slice(1));
}

test("a link has what is on the screen, and neither a saved file nor the earlier listing", async (t) => {
  const author = await Visitor.at(await profile(t, browser), url);
  await author.runs('10 PRINT "the first"');
  await author.sees("the first");
  await author.saves("diary");
  await author.call("type", "new\n");
  await author.call("wait", 120);
  await author.call("type", '10 print "the ";"second"\nrun\n');
  await author.sees("the second");
  const links = [await author.link()];
  await author.button("Share").click();
  await author.page.getByLabel("The machine as it is now").check();
  const link = author.page.getByRole("textbox", { name: "Link" });
  await author.page.waitForFunction((field) => field.value.includes(".szx"), await link.elementHandle());
  links.push(await link.inputValue());

  for (const link of links) {
    const friend = await Visitor.at(await profile(t, browser), link);
    await friend.sees("the second");
    await friend.call("type", 'cls: load "diary"\n');
    await friend.call("wait", 300);
    assert.doesNotMatch(await friend.screen(), /Program:/);
  }
});

test("a link names the user's ROM, and plays once the friend has opened that ROM", async (t) => {
  const rom = readFileSync(inProject("assets/firmware/firmware.rom"));
  rom[0x3fff] ^= 1;
  const author = await Visitor.at(await profile(t, browser), url);
  await author.opens({ "mine.rom": rom });
  await author.runs(COUNTER);
  await author.sees("SCORE 0.");
  const [link, hash] = [await author.link(), createHash("sha1").update(rom).digest("hex")];
  assert.equal(fieldsOf(link).get("rom"), hash);
  assert.equal(gunzipSync(Buffer.from(fieldsOf(link).get("listing"), "base64url")).toString(), COUNTER);

  const friend = await Visitor.at(await profile(t, browser), link);
  await friend.isTold(hash);
  await friend.opens({ "other name.rom": rom });
  await friend.sees("SCORE 0.");
  await friend.page.reload();
  await friend.sees("SCORE 0.");
});

test("a link carries the program that was picked, the model and Spectrum mode", async (t) => {
  const two = '#! zmakebas -n one\n10 PRINT "runs ";1\n#! zmakebas -n two\n10 PRINT "runs ";2\n';
  const author = await Visitor.at(await profile(t, browser), url);
  await author.opens({ "two.bas": two });
  await author.sees("runs 1");
  await author.button("Catalogue").click();
  await author.button("Run two").click();
  await author.sees("runs 2");
  await author.chooses("Model TC 2068");
  await author.sees("runs 2");
  const friend = await Visitor.at(await profile(t, browser), await author.link());
  await friend.sees("runs 2");
  await friend.isRunning("two (TC 2068)");

  const player = await Visitor.at(await profile(t, browser), `${url}#spectrum&start=basic`);
  await player.isRunning("BASIC (Spectrum mode");
});

test("a file on another site is fetched only once the user has seen its address", async (t) => {
  const context = await profile(t, browser);
  await (await Visitor.at(context, `${url}?url=near.bas`)).sees("from this site");

  const other = await serve({ "far.bas": '10 PRINT "from afar"' }, { "access-control-allow-origin": "*" });
  const visitor = await Visitor.at(context, `${url}#url=${other.url}far.bas`);
  await visitor.page.getByRole("dialog").getByText(`${other.url}far.bas`).waitFor();
  await visitor.button("Cancel").click();
  await visitor.sees("to Continue");
  assert.deepEqual(other.requests, []);
  await visitor.page.reload();
  await visitor.button("Fetch and open").click();
  await visitor.sees("from afar");
});

test("a damaged link or a failed fetch gets a message, and the machine goes on", async (t) => {
  const context = await profile(t, browser);
  const packed = (bytes) => gzipSync(bytes).toString("base64url");
  const links = [
    `listing=${packed(GREETING).slice(0, -9)}`,
    "file=%%%",
    `file=${packed(Buffer.alloc(20e6))}`,
    "url=javascript:fail()",
    "lis",
  ];
  for (const link of links) {
    const visitor = await Visitor.at(context, `${url}#${link}`);
    await visitor.isTold("This link is damaged");
    await visitor.sees("to Continue");
    await visitor.page.close();
  }
  const visitor = await Visitor.at(context, `${url}#url=gone.tap`);
  await visitor.isTold("gone.tap: cannot fetch it. The server answered with error 404");
  await visitor.call("wait", 60);
  await visitor.types("print 6*7\n");
  await visitor.sees("42");
});

test("a page that is downloaded plays from disk, offline", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.opens({ [MARKUP]: GREETING });
  await visitor.sees("hello");
  await visitor.button("Share").click();
  const path = join(temporaryFolder(t), "page.html");
  writeFileSync(path, (await visitor.downloads(() => visitor.button("Download a page").click())).bytes);
  await playsFromDisk(t, path);
});

test("scripts/web writes a page that plays from disk, and refuses a bad file or a wrong output", async (t) => {
  const cwd = temporaryFolder(t);
  const web = (...args) => spawnSync(inProject("scripts/web"), args, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, MARKUP), GREETING);
  assert.equal(web(MARKUP, "--page", "game.html").status, 0);
  await playsFromDisk(t, join(cwd, "game.html"));

  writeFileSync(join(cwd, "empty.tap"), "");
  for (const [file, page, cause] of [
    ["empty.tap", "bad.html", /empty.tap: the file is empty/],
    ["gone.tap", "bad.html", /gone.tap: cannot read it/],
    ["yatz", MARKUP, /must end in .html/],
  ]) {
    const { status, stderr } = web(file, "--page", page);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  assert.ok(!existsSync(join(cwd, "bad.html")));
  assert.equal(readFileSync(join(cwd, MARKUP), "utf8"), GREETING);
});
