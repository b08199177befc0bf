// Installing the site, playing with no network, and taking an update.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { embedding, launch, profile, serve, siteFiles, Visitor } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function countsRequestsToKeep(context, isKept) {
  await context.addInitScript((isKept) => {
    if (!isSecureContext) return;
    window.requestsToKeep = 0;
    StorageManager.prototype.persist = async () => ++window.requestsToKeep && isKept;
    StorageManager.prototype.persisted = async () => isKept;
  }, isKept);
  return context;
}

test("the site installs, takes an update in the middle of a game, and then resumes it with no network", async (t) => {
  const changed = {};
  const { url, stop } = await serve(changed);
  const visitor = await Visitor.at(await profile(t, browser, { serviceWorkers: "allow" }), url);
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  const inspector = await visitor.page.context().newCDPSession(visitor.page);
  const { installabilityErrors } = await inspector.send("Page.getInstallabilityErrors");
  // A test's profile is a private one, which installs nothing.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await visitor.sees("to Continue");
  await visitor.call("type", "\n\n\nr");
  await visitor.sees("Roll 2");

  const site = siteFiles();
  changed["index.html"] = `${site["index.html"]}`.replace("<title>", "<title>New ");
  changed["service-worker.js"] = `${site["service-worker.js"]}`.replace(/"\d+ \d+"/, '"the next version"');
  const kept = await visitor.page.evaluate(async () => {
    const hasChanged = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await (await navigator.serviceWorker.ready).update();
    await hasChanged;
    const worker = navigator.serviceWorker.controller;
    if (worker.state !== "activated") await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return caches.keys();
  });
  assert.deepEqual(kept, [`ts2068 ${url} the next version`]);
  await visitor.types("r");
  await visitor.sees("Roll 3");

  stop();
  await visitor.page.goto(`${url}?from=home`);
  assert.equal(await visitor.page.title(), "New TS 2068");
  await visitor.button("Resume").click();
  await visitor.sees("Roll 3");
});

test("the page asks to keep its storage once play begins, and My files warns if the browser will not", async (t) => {
  const { url } = await serve();
  for (const [isKept, advice] of [
    [false, "may delete these files"],
    [true, "kept in this browser alone"],
  ]) {
    const visitor = await Visitor.at(await countsRequestsToKeep(await profile(t, browser), isKept), url);
    await visitor.sees("to Continue");
    assert.equal(await visitor.page.evaluate(() => window.requestsToKeep), 0);
    await visitor.button("Quick save").click();
    await visitor.button("My files").click();
    await visitor.page.getByText(advice).waitFor();
    await visitor.button("Back up everything").waitFor();
    assert.equal(await visitor.page.evaluate(() => window.requestsToKeep), 1);
  }
});

test("an embed registers nothing, and asks for nothing", async (t) => {
  const { url, requests } = await serve({ "blog.html": embedding("<ts-2068></ts-2068>") });
  const context = await countsRequestsToKeep(await profile(t, browser, { serviceWorkers: "allow" }), false);
  const visitor = await Visitor.at(context, `${url}blog.html`);
  await visitor.button("Quick save").click();
  await visitor.isTold("slot 1");
  assert.deepEqual(requests, ["blog.html", "ts2068.js", "ts2068.wasm"]);
  assert.equal(await visitor.page.evaluate(() => window.requestsToKeep), 0);
});
