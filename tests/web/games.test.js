// Whole games, by real keys and by touches. Each must end on the same screen as its script does natively.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  embedding,
  inProject,
  launch,
  native,
  profile,
  SIDEWAYS,
  serve,
  temporaryFolder,
  UPRIGHT,
  Visitor,
} from "./support.js";

const ABASHI = "tests/abashi/joker.steps";
const YATZ = "tests/yatz/lucky.script";
const BITMAP_SIZE = 6144;

const browser = await launch();
after(() => browser.close());
const { url } = await serve({
  "paused.html": embedding('<ts-2068 paused src="yatz.bas"></ts-2068>'),
  "yatz.bas": readFileSync(inProject("tapes/yatz.bas")),
});

function nativeScreen(t, ...args) {
  const screen = join(temporaryFolder(t), "end.scr");
  native("run", ...args, "-e", `screenshot "${screen}"`);
  return readFileSync(screen);
}

/** Carries out a script, with `key` and `type` done by the caller. */
async function play(visitor, script, { key, type }) {
  for (const line of readFileSync(inProject(script), "utf8").split("\n")) {
    const [command, ...words] = line.split(" ");
    const text = () => JSON.parse(words.join(" "));
    if (command === "until") await visitor.sees(text());
    if (command === "expect") assert.ok((await visitor.screen()).includes(text()), line);
    if (command === "wait" || command === "poke") await visitor.call(command, ...words.map(Number));
    if (command === "key") await key(words[0]);
    if (command === "type") await type(text());
  }
}

/** `press` takes a key's name, as in a script. */
function byKeys(visitor, press) {
  const key = async (name) => {
    await press(name);
    await visitor.call("wait", 12);
  };
  const type = async (text) => {
    for (const character of text) await key({ " ": "SPACE", "\n": "ENTER" }[character] ?? character.toUpperCase());
    await visitor.call("type", "");
  };
  return { key, type };
}

/** The keys are touched where they are, so each must be in view with no scrolling, and large enough for a thumb. */
function byThumb(visitor) {
  const centres = {};
  return byKeys(visitor, async (name) => {
    if (!centres[name]) {
      const { x, y, width, height } = await visitor.button(new RegExp(`^${name}\\b`)).boundingBox();
      const view = visitor.page.viewportSize();
      assert.ok(Math.min(width, height) >= 40 && x + width <= view.width && y + height <= view.height, name);
      centres[name] = [x + width / 2, y + height / 2];
    }
    await visitor.page.touchscreen.tap(...centres[name]);
  });
}

/** The Rust tests check the native card, box by box. */
async function assertAbashiCard(t, visitor) {
  await visitor.call("wait", 60);
  const steps = readFileSync(inProject(ABASHI), "utf8")
    .split("\n")
    .flatMap((line) => ["-e", line]);
  const later = nativeScreen(t, "-e", "font light", "-e", "open abashi", ...steps, "-e", "wait 60");
  assert.deepEqual((await visitor.screenBytes()).subarray(0, BITMAP_SIZE), later.subarray(0, BITMAP_SIZE));
}

test("a whole game of ABASHI by real keys gives the right card", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  const press = (name) => visitor.page.keyboard.press({ ENTER: "Enter", SPACE: "Space" }[name] ?? name.toLowerCase());
  await play(visitor, ABASHI, byKeys(visitor, press));
  await assertAbashiCard(t, visitor);
});

for (const [way, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`a whole game of ABASHI with thumbs, ${way}`, async (t) => {
    const visitor = await Visitor.at(await profile(t, browser, phone), url);
    await play(visitor, ABASHI, byThumb(visitor));
    await assertAbashiCard(t, visitor);
  });

  test(`a whole game of YATZ with thumbs, ${way}`, async (t) => {
    const visitor = await Visitor.at(await profile(t, browser, phone), `${url}#start=yatz`);
    await play(visitor, YATZ, byThumb(visitor));
    assert.match(await visitor.screen(), /Grand Total {2}353/);
  });
}

test("a script gives the same screen bytes in a paused element as natively", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), `${url}paused.html`);
  const steps = [
    ["wait", 37],
    ["type", " 8 8 r"],
    ["wait", 11],
    ["type", "s\n"],
    ["wait", 23],
  ];
  const commands = [];
  for (const [command, argument] of steps) {
    await visitor.call(command, argument);
    commands.push("-e", `${command} ${JSON.stringify(argument)}`);
    assert.deepEqual(await visitor.screenBytes(), nativeScreen(t, inProject("tapes/yatz.bas"), ...commands));
  }
  const frames = await visitor.element.evaluate(async (element) => (await element.peek(23672))[0]);
  const output = native("run", inProject("tapes/yatz.bas"), ...commands, "-e", "text", "-e", "peek 23672 1");
  assert.equal(
    `${await visitor.screen()}\n${frames.toString(16).padStart(2, "0")}\n`.toLowerCase(),
    output.toLowerCase(),
  );
});
