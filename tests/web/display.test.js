// The border, the colours and the television.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inProject, launch, profile, serve, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { url } = await serve();

/** The colour at a place, whose `x` and `y` run from 0 to 1. */
async function colourAt(visitor, x, y) {
  await visitor.framesShown(2);
  const read = (canvas, [x, y]) => [
    ...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data,
  ];
  const parts = await visitor.page.locator("canvas").evaluate(read, [x, y]);
  return ["red", "green", "blue"].filter((_, index) => parts[index] > 90).join("+") || "black";
}

test("the menu's border, colours and look change the picture, and are remembered", async (t) => {
  const visitor = await Visitor.at(await profile(t, browser), `${url}#start=basic`);
  await visitor.call("type", 'border 2: paper 1: cls: print "top": print paper 4,,,,\n');
  await visitor.sees("0 OK");
  assert.equal(await colourAt(visitor, 0.05, 0.5), "red");
  await visitor.chooses("Border None");
  assert.equal(await colourAt(visitor, 0.05, 0.5), "blue");
  await visitor.chooses("Look Television");
  const places = [await colourAt(visitor, 0, 0), await colourAt(visitor, 0.5, 0.09), await colourAt(visitor, 0.5, 0.5)];
  assert.deepEqual(places, ["black", "green", "blue"]);

  await visitor.chooses("Colours Amber monitor");
  await visitor.page.reload();
  await visitor.call("wait", 60);
  assert.deepEqual([await colourAt(visitor, 0, 0), await colourAt(visitor, 0.5, 0.5)], ["black", "red+green"]);
});

test("the page's shader has the same figures as the window's", () => {
  const figures = (path) =>
    [...readFileSync(inProject(path), "utf8").matchAll(/^const (?:\w+ )?(\w+) = (?:vec\w+)?(.*);/gm)].map(
      ([, name, value]) => `${name} ${value}`,
    );
  assert.ok(figures("src/desktop/canvas/crt.wgsl").length > 10);
  assert.deepEqual(figures("assets/web/element/tube.glsl"), figures("src/desktop/canvas/crt.wgsl"));
});
