// The element in someone else's page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { bootDisk, embedding, inProject, launch, profile, serve, Visitor } from "./support.js";

const ECHO = '10 PRINT "ready"\n20 INPUT LINE a$: PRINT "got ";a$;".": GO TO 20';

const MANUAL = readFileSync(inProject("docs/web.md"), "utf8");

const browser = await launch();
after(() => browser.close());
const site = await serve({}, { "access-control-allow-origin": "*" });

async function visit(t, html, files = {}) {
  const { url } = await serve({ "blog.html": embedding(html), "echo.bas": ECHO, ...files });
  return Visitor.at(await profile(t, browser), `${url}blog.html`);
}

test("two machines run in one page, and only the one with the focus takes keys", async (t) => {
  const { page } = await visit(
    t,
    '<input><ts-2068 id=a src="echo.bas"></ts-2068><ts-2068 id=b src="echo.bas"></ts-2068>',
  );
  const [first, second] = [new Visitor(page, "#a"), new Visitor(page, "#b")];
  await first.sees("ready");
  await second.sees("ready");
  await page.keyboard.type("nobody\n");
  await first.element.click();
  await page.keyboard.type("first\n");
  await second.element.focus();
  await page.keyboard.type("second\n");
  await page.getByRole("textbox").first().click();
  await page.keyboard.type("field\n");
  for (const [machine, word] of [
    [first, "first"],
    [second, "second"],
  ]) {
    await machine.call("wait", 300);
    assert.equal((await machine.screen()).match(/got .*/g).join(), `got ${word}.`);
  }
  assert.equal(await page.getByRole("textbox").first().inputValue(), "field");
});

test("with no src it plays ABASHI with no click, even with its script on another site", async (t) => {
  const { url } = await serve({
    "blog.html": `<script type="module" src="${site.url}ts2068.js"></script><ts-2068></ts-2068>`,
  });
  const visitor = await Visitor.at(await profile(t, browser), `${url}blog.html`);
  await visitor.page.waitForFunction(() => document.querySelector("ts-2068").text().join().includes("Ancient Game"));
  assert.equal((await visitor.call("text")).length, 24);
});

test("an element that a script makes takes typing at once, follows its src, and runs on after a move", async (t) => {
  const visitor = await visit(t, "<div></div>", { "next.bas": '10 PRINT "the next one"' });
  await visitor.page.evaluate(async () => {
    const machine = document.createElement("ts-2068");
    machine.setAttribute("src", "echo.bas");
    document.body.append(machine);
    await machine.type("early\n");
    document.querySelector("div").append(machine);
  });
  await visitor.sees("got early.");
  await visitor.call("setAttribute", "src", "next.bas");
  await visitor.page.waitForFunction(() => document.querySelector("ts-2068").text().includes("the next one"));
  await assert.rejects(visitor.call("type", "€"), /the TS 2068 has no character '€'/);
  await assert.rejects(visitor.call("poke", 70000, 1), /an address must be a whole number from 0 to 65535/);
});

test("an embedder chooses the large keys", async (t) => {
  const visitor = await visit(t, '<ts-2068 src="echo.bas" keys="Y=Say_yes SYMBOL+1 ENTER HYPER"></ts-2068>');
  await visitor.sees("ready");
  await visitor.isTold("HYPER, which is no key");
  for (const key of ["Y Say yes", "SYMBOL+1", "ENTER"]) await visitor.button(key).click();
  await visitor.sees("got y!.");
});

test("a file that is missing rejects ready, and a missing wasm is reported", async (t) => {
  const visitor = await visit(t, '<ts-2068 src="gone.tap"></ts-2068>');
  await assert.rejects(
    visitor.element.evaluate((element) => element.ready),
    /gone.tap: cannot fetch it/,
  );
  await visitor.call("type", "print 6*7\n");
  await visitor.sees("42");
  await (await visit(t, "<ts-2068></ts-2068>", { "ts2068.wasm": "" })).isTold("The emulator cannot start");
});

test("the manual's sample runs as it is printed", async (t) => {
  const [, sample] = MANUAL.match(/```html\n([^`]*console\.log[^`]*)```/);
  const { url } = await serve({ "sample.html": sample });
  const page = await (await profile(t, browser)).newPage();
  const logged = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto(`${url}sample.html`);
  assert.equal((await logged).text(), "42");
});

test("an embed needs no more than the manual's content security policy allows", async (t) => {
  const [, policy] = MANUAL.match(/^Content-Security-Policy: (.*)/m);
  const files = {
    "blog.html": embedding('<ts-2068 src="large.img"></ts-2068>').replace(/<link.*?>/, ""),
    "large.img": bootDisk(t, '10 PRINT "booted"'),
  };
  const { url } = await serve(files, { "content-security-policy": policy });
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    window.refused = [];
    addEventListener("securitypolicyviolation", ({ blockedURI }) => {
      if (!blockedURI.endsWith("favicon.ico")) window.refused.push(blockedURI);
    });
  });
  const visitor = await Visitor.at(context, `${url}blog.html`);
  await visitor.sees("booted");
  await visitor.button("Quick save").click();
  await visitor.chooses("Quick saves…");
  await visitor.page.getByRole("img", { name: "The screen in slot 1" }).evaluate((image) => image.decode());
  assert.deepEqual(await visitor.page.evaluate(() => window.refused), []);
});
