// The main stories in Chromium, Firefox and WebKitGTK, with keys that come from the X server.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Desktop, ENGINES, until } from "./engines.js";
import { bootDisk, serve } from "./support.js";

for (const [name, start] of Object.entries(ENGINES)) {
  describe(name, () => {
    let desktop;
    let browser;
    before(async () => {
      desktop = await Desktop.open();
      browser = await start(desktop);
    });
    after(async () => {
      await browser?.quit();
      await desktop.close();
    });

    const presses = (...keys) => desktop.run("xdotool", "key", "--delay", "40", ...keys);

    async function sees(text) {
      let screen;
      const read = async () => {
        const machine = document.querySelector("ts-2068");
        await machine.wait(20);
        return machine.text().join("\n");
      };
      await until(async () => {
        screen = await browser.evaluate(read);
        assert.ok(screen.includes(text), `no "${text}" in:\n${screen}`);
        return true;
      });
    }

    async function visits(url, text) {
      await browser.goto("about:blank");
      await browser.goto(url);
      await sees(text);
      desktop.focusWindow();
      // A new window's first keys would go to its address bar.
      desktop.run("xdotool", "mousemove", "300", "300", "click", "1");
      await until(() => browser.evaluate(() => document.hasFocus()));
    }

    function clicks(label) {
      const click = (label) => {
        const roots = [document, document.querySelector("ts-2068").shadowRoot];
        const buttons = roots.flatMap((root) => [...root.querySelectorAll("button")]);
        const button = buttons.find((one) => one.offsetParent && (one.ariaLabel ?? one.textContent) === label);
        button?.click();
        return button !== undefined;
      };
      return until(() => browser.evaluate(click, label));
    }

    test("a game is played and saved, and is there at the next visit and in a link", async () => {
      const { url } = await serve();
      await visits(`${url}#start=yatz`, "Roll 1");
      presses("space", "r");
      await sees("Roll 2");
      await clicks("Quick save");
      presses("space", "r");
      await sees("choose a slot");

      await visits(url, "to Continue");
      await clicks("Resume");
      await sees("choose a slot");
      presses("Page_Down");
      await sees("Roll 2");

      await clicks("Share");
      await until(() => browser.evaluate(() => document.querySelector("#share-dialog").open));
      await browser.evaluate(() => document.querySelector("[value=machine]").click());
      const link = await until(() =>
        browser.evaluate(() => /#.*szx.*/.exec(document.querySelector("#link").value)?.[0]),
      );
      await visits((await serve()).url + link, "Roll 2");
    });

    test("dead keys type their own characters", async (t) => {
      t.after(() => desktop.run("setxkbmap", "-layout", "us", "-variant", ""));
      const { url } = await serve();
      desktop.run("setxkbmap", "de");
      await visits(`${url}#start=basic`, "TS 2068 BASIC");
      presses(..."p r i n t space 1 1 dead_circumflex 2 Return".split(" "));
      await sees("121");

      desktop.run("setxkbmap", "us", "intl");
      const quote = "dead_diaeresis";
      presses(
        ...`p r i n t space ${quote} ${quote} plus ${quote} a ${quote} space plus ${quote} p ${quote} space Return`.split(
          " ",
        ),
      );
      await sees("\nap\n");
    });

    test("a page with a large disk is downloaded, and plays from a file", async (t) => {
      const { url } = await serve({ "club.img": bootDisk(t, '10 INPUT "Booted ";a: PRINT a*7') });
      await visits(`${url}#url=club.img`, "Booted");
      // Each browser has its own dialog for a download, so the file is taken just before that.
      await browser.evaluate(() => {
        const script = document.createElement("script");
        script.text = `HTMLAnchorElement.prototype.click = function () {
          document.querySelector("#share-dialog").dataset.download = this.href; }`;
        document.head.append(script);
      });
      await clicks("Share");
      await clicks("Download a page");
      const address = await until(() =>
        browser.evaluate(() => document.querySelector("#share-dialog").dataset.download),
      );
      const path = join(desktop.home, "club.html");
      writeFileSync(path, await browser.evaluate(async (address) => (await fetch(address)).text(), address));

      await visits(pathToFileURL(path).href, "Booted");
      presses("6", "Return");
      await sees("42");
    });
  });
}
