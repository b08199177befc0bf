// Keys, touches, time and sound.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, profile, serve, UPRIGHT, Visitor } from "./support.js";

const STICKS = '10 PRINT AT 0,0;"stick ";STICK (1,1);" fire ";STICK (2,1);" second ";STICK (1,2);" ": GO TO 10';

const browser = await launch();
after(() => browser.close());
const { url } = await serve();

async function atPrompt(context) {
  const visitor = await Visitor.at(context, `${url}#start=basic`);
  await visitor.call("wait", 60);
  return visitor;
}

/** Puts the page's clock and its display's frames in the test's hands. */
async function withMadeUpClock(context) {
  await context.addInitScript(() => {
    let [now, waiting] = [0, []];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrames = (count, rate) => {
      for (let frame = 0; frame < count; frame++) {
        now += 1000 / rate;
        const due = waiting;
        waiting = [];
        for (const callback of due) callback(now);
      }
    };
  });
  return context;
}

/** The machine's frames that run while the display shows `count` of its own. */
function framesRun(visitor, count, rate) {
  const measure = async (element, [count, rate]) => {
    const frames = async () => new Uint16Array((await element.peek(23672, 2)).buffer)[0];
    const before = await frames();
    window.showFrames(count, rate);
    return (await frames()) - before;
  };
  return visitor.element.evaluate(measure, [count, rate]);
}

test("keywords are spelled out, keys wait for a busy program, and F2 edits", async (t) => {
  const visitor = await atPrompt(await profile(t, browser));
  await visitor.types('10 for i=1 to 200: next i: input a$: print "£";a$\nrun\nahead\n');
  await visitor.sees("£ahead");
  await visitor.sees("0 OK");
  await visitor.page.keyboard.press("F2");
  await visitor.page.keyboard.press("End");
  await visitor.types(';"!"\nrun\nagain\n');
  await visitor.sees("£again!");
});

test("a listing is pasted, Escape breaks it, and Ctrl+C copies the screen", async (t) => {
  const visitor = await atPrompt(await profile(t, browser, { permissions: ["clipboard-read", "clipboard-write"] }));
  await visitor.page.evaluate(() => navigator.clipboard.writeText('10 PRINT "pasted"\n20 GO TO 20\nRUN\n'));
  await visitor.page.keyboard.press("Control+v");
  await visitor.call("wait", 200);
  assert.match(await visitor.screen(), /^pasted/);
  await visitor.page.keyboard.press("Escape");
  await visitor.sees("BREAK");
  await visitor.page.keyboard.press("Control+c");
  assert.match(await visitor.page.evaluate(() => navigator.clipboard.readText()), /^pasted/);
});

test("the machine keeps true speed on any display, and stands still in a hidden tab", async (t) => {
  const visitor = await atPrompt(await withMadeUpClock(await profile(t, browser)));
  for (const rate of [30, 60, 75, 144]) {
    const frames = await framesRun(visitor, 10 * rate, rate);
    assert.ok(Math.abs(frames - 601) <= 1, `${frames} frames in 10 s at ${rate} Hz`);
  }
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await visitor.page.evaluate(setHidden, true);
  assert.equal(await framesRun(visitor, 600, 60), 0);
  await visitor.page.evaluate(setHidden, false);
  assert.ok((await framesRun(visitor, 1, 60)) <= 2);
});

test("F7 rewinds, and F6 skips the waiting", async (t) => {
  const visitor = await atPrompt(await withMadeUpClock(await profile(t, browser)));
  await framesRun(visitor, 120, 60);
  await visitor.types('print "oops"\n');
  await framesRun(visitor, 60, 60);
  assert.match(await visitor.screen(), /^oops/);
  await visitor.page.keyboard.down("F7");
  await framesRun(visitor, 90, 60);
  await visitor.page.keyboard.up("F7");
  assert.doesNotMatch(await visitor.screen(), /oops/);

  await visitor.page.keyboard.press("F6");
  await visitor.types("for i=1 to 1e6: next i\n");
  assert.ok((await framesRun(visitor, 120, 60)) > 600);
});

test("sound starts at the first key, and each batch of samples begins where the last one ends", async (t) => {
  const context = await withMadeUpClock(await profile(t, browser));
  await context.addInitScript(() => {
    window.played = [];
    // The sound's clock runs a little fast, as a real one may.
    Object.defineProperty(AudioContext.prototype, "currentTime", { get: () => performance.now() * 1.001e-3 });
    Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
    AudioBufferSourceNode.prototype.start = function (time) {
      const [samples, rate] = [this.buffer.getChannelData(0), this.buffer.sampleRate];
      const rises = samples.filter((sample, index) => sample > 0 && samples[index - 1] <= 0).length;
      window.played.push({ start: Math.round(time * rate), length: samples.length, rises, rate });
    };
  });
  const visitor = await atPrompt(context);
  await visitor.types("beep 10,9\n");
  await framesRun(visitor, 144, 144);
  await visitor.page.evaluate(() => window.played.splice(0));
  await framesRun(visitor, 8 * 144, 144);
  const played = await visitor.page.evaluate(() => window.played);
  const gaps = played.slice(1).filter(({ start }, index) => start !== played[index].start + played[index].length);
  assert.deepEqual(gaps, []);
  const sum = (field) => played.reduce((total, batch) => total + batch[field], 0);
  const [seconds, pitch] = [sum("length") / played[0].rate, (sum("rises") * played[0].rate) / sum("length")];
  assert.ok(Math.abs(seconds - 8) < 0.1 && Math.abs(pitch - 440) < 8, `${pitch} Hz for ${seconds} s`);
});

test("on a slow phone a link still opens its own program, and no key is lost", async (t) => {
  const context = await profile(t, browser, UPRIGHT);
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
  await page.goto(`${url}#start=yatz`);
  const visitor = new Visitor(page);
  await visitor.sees("Roll 1");
  await visitor.isRunning("yatz");
  await visitor.types(" r");
  await visitor.sees("Roll 2");
  await visitor.button("Quick save").tap();
  await visitor.isTold("slot 1");
});

test("two gamepads are the two joysticks", async (t) => {
  const visitor = await atPrompt(await profile(t, browser));
  await visitor.runs(STICKS);
  await visitor.page.evaluate(() => {
    const pad = (axes, down) => ({
      axes,
      mapping: "standard",
      buttons: [...Array(16).keys()].map((own) => ({ pressed: own === down })),
    });
    navigator.getGamepads = () => [null, pad([0.9, 0.1], 0), pad([0, 0], 12)];
  });
  await visitor.sees("stick 8 fire 1 second 1");
});

test("one thumb steers the joystick on the screen while another fires", async (t) => {
  const visitor = await atPrompt(await profile(t, browser, UPRIGHT));
  await visitor.call("type", `${STICKS}\nrun\n`);
  await visitor.button("Joystick").tap();
  const finger = async (id, name) => {
    const { x, y, width, height } = await visitor.button(`Joystick ${name}`).boundingBox();
    return { id, x: x + width / 2, y: y + height / 2 };
  };
  const [up, left, fire] = [await finger(1, "up"), await finger(1, "left"), await finger(2, "fire")];
  const screen = await visitor.page.context().newCDPSession(visitor.page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", up, fire);
  await visitor.sees("stick 1 fire 1");
  await touch("touchMove", { ...left, y: up.y }, fire);
  await visitor.sees("stick 5 fire 1");
  await touch("touchEnd");
  await visitor.sees("stick 0 fire 0");
});

test("the 2068's keyboard on the screen gives keywords and symbols by its legends", async (t) => {
  const visitor = await atPrompt(await profile(t, browser, UPRIGHT));
  for (const key of ["P", "6", "SYMBOL SHIFT", "B", "CAPS SHIFT", "SYMBOL SHIFT", "M", "ENTER"]) {
    await visitor.button(key).tap();
  }
  await visitor.sees("18.849556");
});

test("every control has a name and is reached by Tab, and a screen reader gets the screen's text", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), url);
  await visitor.page.getByRole("region", { name: "The text on the screen" }).getByText("to Continue").waitFor();
  const reached = new Set();
  for (let presses = 0; presses < 30; presses++) {
    await visitor.page.keyboard.press("Tab");
    const name = await visitor.page.evaluate(() => {
      const focused = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
      return focused.ariaLabel ?? focused.textContent;
    });
    reached.add(name);
  }
  const buttons = await visitor.page
    .getByRole("button")
    .evaluateAll((all) => all.map((own) => own.ariaLabel ?? own.textContent));
  assert.ok(buttons.length > 12);
  assert.deepEqual(
    buttons.filter((name) => !name || !reached.has(name)),
    [],
  );
});

test("F11 gives the machine the whole screen", async (t) => {
  const visitor = await atPrompt(await profile(t, browser));
  await visitor.page.keyboard.press("F11");
  await visitor.page.locator("ts-2068:fullscreen").waitFor();
  await visitor.types("print 6*7\n");
  await visitor.sees("42");
});

test("F1 lists the keys that work on the page, and no others", async (t) => {
  const visitor = await atPrompt(await profile(t, browser));
  await visitor.page.keyboard.press("F1");
  const list = await visitor.page.getByRole("dialog").innerText();
  assert.match(list, /Edit the current line\s+F2/);
  assert.match(list, /Quick save\s+PageUp/);
  assert.doesNotMatch(list, /F5|Ctrl\+Q|Debugger/);
  for (const key of ["Escape", "F9", "F1"]) await visitor.page.keyboard.press(key);
  assert.match(await visitor.page.getByRole("dialog").innerText(), /SYMBOL SHIFT\s+Alt/);
});
