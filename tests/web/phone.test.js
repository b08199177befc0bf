// What gets in a player's way on a small screen: dialogs, messages, the editor and the layout.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { COUNTER, embedding, launch, profile, SIDEWAYS, serve, UPRIGHT, Visitor } from "./support.js";

const FRAMES = 23672;

const browser = await launch();
after(() => browser.close());
const { url } = await serve({
  "counter.bas": COUNTER,
  "walker.bas": `10 LET x=10: PRINT "G plays, H helps"
20 LET k$=INKEY$: IF k$="h" THEN PRINT AT 2,0;"O and P walk"
30 IF k$<>"g" THEN GO TO 20
40 PRINT AT 5,x-1;" * ";AT 7,0;"at ";x;". "
50 IF INKEY$<>"" THEN GO TO 50
60 LET k$=INKEY$: LET d=(k$="p")-(k$="o"): IF d=0 THEN GO TO 60
70 LET x=x+d: GO TO 40`,
  "low.html": embedding('<ts-2068 style="height: 300px" keys="1 2 3 R=Roll SPACE ENTER"></ts-2068>'),
});

async function isInView(locator) {
  const [{ x, y, width, height }, view] = [await locator.boundingBox(), locator.page().viewportSize()];
  return x >= 0 && y >= 0 && x + width <= view.width + 1 && y + height <= view.height + 1;
}

async function isStill(visitor) {
  const frames = () => visitor.element.evaluate(async (element, at) => (await element.peek(at, 2)).join(), FRAMES);
  await visitor.framesShown(2);
  const before = await frames();
  await visitor.framesShown(6);
  return before === (await frames());
}

for (const [way, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`quick save and load are one tap each, and their news hides nothing and closes, ${way}`, async (t) => {
    const visitor = await Visitor.at(await profile(t, browser, phone), url);
    await visitor.sees("to Continue");
    await visitor.framesShown(3);
    const canvas = visitor.page.locator("canvas");
    const picture = await canvas.boundingBox();
    for (const name of ["Quick save", "Quick load"]) assert.ok(await isInView(visitor.button(name)), name);
    await visitor.button("Quick save").tap();
    await visitor.isTold("slot 1");
    await visitor.framesShown(3);
    assert.deepEqual(await canvas.boundingBox(), picture);
    assert.ok((await visitor.page.locator(".notices").boundingBox()).y >= picture.y + picture.height - 1);
    await visitor.button("Dismiss").tap();
    assert.doesNotMatch(await visitor.page.locator(".notices").innerText(), /slot/);

    await visitor.button(/^ENTER/).tap();
    await visitor.sees("2/3");
    await visitor.button("Quick load").tap();
    await visitor.sees("1/3");
  });

  test(`a damaged link's message is in view, ${way}`, async (t) => {
    const visitor = await Visitor.at(await profile(t, browser, phone), `${url}#lis`);
    assert.ok(await isInView(visitor.page.getByText("This link is damaged")));
  });
}

test("the machine waits under every dialog, and has the keys again afterwards", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), `${url}#url=counter.bas`);
  await visitor.sees("SCORE 0.");
  const openings = ["Menu", "My files", "Controls", "Share"].map((name) => () => visitor.button(name).press("Enter"));
  for (const [index, open] of [...openings, () => visitor.page.keyboard.press("F1")].entries()) {
    await open();
    await visitor.page.getByRole("dialog").waitFor();
    assert.ok(await isStill(visitor));
    await visitor.page.keyboard.press("Escape");
    await visitor.types("1\n");
    await visitor.sees(`SCORE ${index + 1}.`);
  }
  assert.ok(!(await isStill(visitor)));

  await visitor.opens({ "empty.tap": "" });
  await visitor.isTold("the file is empty");
  await visitor.page.locator(".error").getByRole("button", { name: "Dismiss" }).press("Enter");
  await visitor.types("1\n");
  await visitor.sees("SCORE 6.");
});

test("the menu fits a phone and names no keys, and Close stays in view as it scrolls", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser, UPRIGHT), url);
  const dialog = visitor.page.getByRole("dialog");
  await visitor.button("Menu").tap();
  assert.ok(await dialog.evaluate((element) => element.scrollHeight <= element.clientHeight));
  await dialog.getByText("Machine", { exact: true }).tap();
  await dialog.getByText("Help", { exact: true }).scrollIntoViewIfNeeded();
  assert.ok((await dialog.evaluate((element) => element.scrollTop)) > 100);
  assert.ok(await isInView(visitor.button("Close")));
  assert.doesNotMatch(await dialog.innerText(), /Ctrl|F\d/);
});

test("a shift that is latched on the keyboard is let go when the keyboard is put away", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser, UPRIGHT), `${url}#start=yatz`);
  await visitor.sees("Roll 1");
  await visitor.button("Keyboard").tap();
  await visitor.button("CAPS SHIFT").tap();
  await visitor.button("Game keys").tap();
  await visitor.button(/^SPACE/).tap();
  await visitor.button(/^R\b/).tap();
  await visitor.sees("Roll 2");
});

/** The names of the large keys that are lit. */
function hasKeys(visitor, names) {
  return visitor.page.waitForFunction((names) => {
    const keys = document.querySelector("ts-2068").shadowRoot.querySelectorAll("[data-chord]:not(.unread)");
    return [...keys].map((key) => key.dataset.chord).join(" ") === names;
  }, names);
}

test("ABASHI's large keys light up as it reads them, and Save is not among them during play", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser, UPRIGHT), url);
  await visitor.sees("to Continue");
  await hasKeys(visitor, "ENTER");
  const place = await visitor.button("R Roll").boundingBox();
  await visitor.call("type", "\n\n\n");
  await visitor.sees("R=Roll");
  await hasKeys(visitor, "R");
  assert.deepEqual(await visitor.button("R Roll").boundingBox(), place);
  assert.equal(await visitor.button(/^[PSQ] /).count(), 0);
});

test("YATZ has no large key that quits, and one tap starts it again once it has ended", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser, UPRIGHT), `${url}#start=yatz`);
  await visitor.sees("Roll 1");
  await visitor.button("R Roll").waitFor();
  assert.equal(await visitor.button(/^Q\b/).count(), 0);
  await visitor.types("q");
  await visitor.sees("0 OK");
  await visitor.button("Start again").tap();
  await visitor.sees("Roll 1");
});

test("the panel follows a program from its menu to its game, where the pad presses the game's keys", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser, UPRIGHT), `${url}#url=walker.bas`);
  await hasKeys(visitor, "G H");
  await visitor.button("G").tap();
  await visitor.sees("at 10.");
  await visitor.button("Joystick right").tap();
  await visitor.sees("at 11.");

  await visitor.button("Controls…").tap();
  await visitor.page.getByText("This program now reads O, P").waitFor();
  await visitor.page.getByLabel("Pad and gamepad: Up").selectOption({ index: 1 });
  await visitor.button("Close").tap();
  await visitor.button("Joystick up").tap();
  await visitor.sees("at 10.");
});

test("the editor shows when it is asked for or a link is a listing, and never beside a linked game", async (t) => {
  const desktop = await profile(t, browser);
  const player = await Visitor.at(desktop, `${url}#url=counter.bas`);
  await player.sees("SCORE 0.");
  assert.ok(await player.editor.isHidden());

  const author = await Visitor.at(await profile(t, browser, UPRIGHT), url);
  await author.sees("to Continue");
  assert.ok(await author.editor.isHidden());
  await author.button("Write").tap();
  assert.ok(await isInView(author.button("Run")));
  await author.runs('10 PRINT "written"');
  await player.page.goto(await author.link("Get a link"));
  await player.editor.waitFor();
});

test("a low embed keeps most of its height for the picture", async (t) => {
  for (const options of [UPRIGHT, {}]) {
    const visitor = await Visitor.at(await profile(t, browser, options), `${url}low.html`);
    await visitor.sees("to Continue");
    await visitor.framesShown(3);
    assert.ok((await visitor.page.locator("canvas").boundingBox()).height >= 190);
    await visitor.button("ENTER").click();
    await visitor.sees("2/3");
  }
});

test("nothing scrolls sideways at a width of 320", async (t) => {
  const visitor = await Visitor.at(
    await profile(t, browser, { ...UPRIGHT, viewport: { width: 320, height: 568 } }),
    url,
  );
  await visitor.runs("10 PRINT 1");
  for (const selector of ["html", "nav"]) {
    const [whole, shown] = await visitor.page.locator(selector).evaluate((box) => [box.scrollWidth, box.clientWidth]);
    assert.ok(whole <= Math.min(shown, 320), selector);
  }
});
