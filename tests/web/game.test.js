// Quick saves, controls and POKEs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inProject, launch, profile, serve, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve();

const GAME = `10 LET k$=INKEY$: IF k$<>"" THEN PRINT AT 9,0;"move ";k$
20 PRINT AT 5,0;"lives ";PEEK 40000;".": GO TO 10\n`;

async function playing(context) {
  const visitor = await Visitor.at(context, `${url}#start=basic`);
  await visitor.opens({ "game.bas": Buffer.from(GAME) });
  await visitor.sees("lives 0.");
  return visitor;
}

async function presses(visitor, key, screen) {
  await visitor.page.keyboard.press(key);
  await visitor.sees(screen);
}

test("a quick save is still in its slot at the next visit, with its picture", async (t) => {
  const context = await profile(t, browser);
  const visitor = await playing(context);
  await presses(visitor, "a", "move a");
  await visitor.page.keyboard.press("PageUp");
  await presses(visitor, "b", "move b");
  await presses(visitor, "PageDown", "move a");
  await presses(visitor, "Control+z", "move b");

  const next = await playing(context);
  await next.page.keyboard.press("Control+e");
  await next.page.getByRole("img", { name: "The screen in slot 1" }).waitFor();
  assert.equal(await next.button("Load slot 2").count(), 0);
  await next.button("Load slot 1").click();
  await next.sees("move a");
  await presses(next, "c", "move c");
});

test("a program's controls are remembered", async (t) => {
  const context = await profile(t, browser);
  const visitor = await playing(context);
  await visitor.page.keyboard.press("Control+j");
  await visitor.page.getByLabel("Arrow keys: Start from").selectOption("Q A O P Space");
  await visitor.page.getByLabel("Arrow keys: Up").selectOption("W");
  await visitor.button("Close").click();
  await presses(visitor, "ArrowLeft", "move o");
  await presses(await playing(context), "ArrowUp", "move w");
});

test("a POKE is typed, and a POK file gives switches", async (t) => {
  const visitor = await playing(await profile(t, browser));
  await visitor.opens({ "game.pok": Buffer.from("N<b>Many</b> lives\nZ 8 40000 200 0\nY\n") });
  await visitor.page.getByRole("checkbox", { name: "<b>Many</b> lives" }).check();
  await visitor.button("Close").click();
  await visitor.sees("lives 200.");
  await visitor.page.keyboard.press("Control+Shift+P");
  await visitor.page.getByRole("textbox", { name: "POKE" }).fill("40000,7");
  await visitor.page.keyboard.press("Enter");
  await visitor.page.getByRole("dialog").getByText("40000 held 200 and now holds 7").waitFor();
  await visitor.page.keyboard.press("Escape");
  await visitor.sees("lives 7.");
});

test("settings that the first release stored are still in force", async (t) => {
  const context = await profile(t, browser);
  const visitor = await playing(context);
  await visitor.page.keyboard.press("F6");
  await visitor.page.evaluate(
    (text) => {
      const key = Object.keys(localStorage).find((own) => own.endsWith("settings.toml"));
      localStorage.setItem(key, text);
    },
    readFileSync(inProject("tests/released/settings.toml")).toString("latin1"),
  );
  const next = await playing(context);
  assert.equal(await (await next.findsInMenu("Speed 200%")).getAttribute("aria-pressed"), "true");
});

test("controls that an earlier release stored as JSON are in force, and outlast a change", async (t) => {
  const key = "ts2068:Settings/settings.toml";
  const stored = `controls = {"other.bas":{"arrows":"qaop up=E","gamepad":"joystick1"},\
"game.bas":{"arrows":"qaop up=W","gamepad":"joystick1"}}\nspeed = 200\nskip-waiting = true\n`;
  const context = await profile(t, browser);
  const first = await Visitor.at(context, `${url}#start=basic`);
  await first.page.evaluate(([key, stored]) => localStorage.setItem(key, stored), [key, stored]);

  const second = await playing(context);
  await presses(second, "ArrowUp", "move w");
  await second.page.keyboard.press("Control+j");
  await second.page.getByLabel("Arrow keys: Up").selectOption("T");
  await second.button("Close").click();

  const third = await playing(context);
  await presses(third, "ArrowUp", "move t");
  assert.match(
    await third.page.evaluate((key) => localStorage.getItem(key), key),
    /"other.bas"]\narrows = "qaop up=E"/,
  );
  assert.equal(await (await third.findsInMenu("Speed 200%")).getAttribute("aria-pressed"), "true");
});
