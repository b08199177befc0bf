// The site's page: one machine, an editor, and links. It uses only the element's public API.

import { onDrop } from "../common/dom.ts";
import { messageOf } from "../common/errors.ts";
import { LAUNCH_ATTRIBUTES } from "../common/launch.ts";
import type { Ts2068Element } from "../ts2068.d.ts";
import { Editor } from "./editor.ts";
import { EditorPane } from "./editor-pane.ts";
import { find } from "./find.ts";
import { type Link, readLink } from "./link.ts";
import { keepForOffline, keepStorageOncePlayed } from "./offline.ts";
import { ShareDialog } from "./share.ts";

const machine = find("ts-2068", HTMLElement) as Ts2068Element;
const editor = new Editor(machine);
const editorPane = new EditorPane(machine);
const sharing = new ShareDialog(machine, editor);
const banner = find("#link-problem", HTMLElement);

/** A phone that is held sideways has the page's own buttons below the machine. */
function returnToMachine(): void {
  machine.scrollIntoView({ block: "nearest" });
  machine.focus({ preventScroll: true });
}

/** Gives the machine these attributes in place of the ones that named its last program. */
function play(attributes: Record<string, string>): void {
  for (const name of ["src", "name", "start", "cartridge", ...LAUNCH_ATTRIBUTES]) machine.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) machine.setAttribute(name, value);
  returnToMachine();
}

function userAllowsFetching(url: URL): Promise<boolean> {
  const dialog = find("#fetch-dialog", HTMLDialogElement);
  find("#fetch-host", HTMLElement).textContent = url.host;
  find("#fetch-url", HTMLElement).textContent = url.href;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // A newer link takes the dialog over, so that one answer never allows two fetches.
    dialog.onclose = () => resolve(dialog.returnValue === "fetch");
  });
}

async function follow(link: Link): Promise<void> {
  const launch = { ...link.attributes, ...(link.cartridge && { cartridge: URL.createObjectURL(link.cartridge) }) };
  const playFile = (file: File): void => play({ ...launch, name: file.name, src: URL.createObjectURL(file) });
  if (link.kind === "start") play({ ...launch, start: link.program });
  else if (link.kind === "file") playFile(link.file);
  else if (link.kind === "listing") {
    editor.showShared(link.text);
    playFile(editor.file);
    await editor.check();
  } else if (link.url.origin === location.origin || (await userAllowsFetching(link.url))) {
    play({ ...launch, src: link.url.href });
  }
}

async function followOwnAddress(): Promise<void> {
  banner.hidden = true;
  try {
    const link = await readLink();
    if (!link || (link.kind === "start" && link.program === "basic")) editorPane.setAsLastLeft();
    else editorPane.setOpen(link.kind === "listing");
    if (link) await follow(link);
  } catch (error) {
    banner.hidden = false;
    find("#link-problem p", HTMLElement).textContent = messageOf(error);
  }
}

for (const choice of document.querySelectorAll<HTMLElement>("[data-start]")) {
  choice.addEventListener("click", () => play({ start: choice.dataset.start ?? "" }));
}
find("#share", HTMLElement).addEventListener("click", () => {
  // A dialog that closes gives the focus back, and the game should get it.
  returnToMachine();
  sharing.show("program");
});
find("#share-listing", HTMLElement).addEventListener("click", () => sharing.show("listing"));
find("#link-problem button", HTMLElement).addEventListener("click", () => {
  banner.hidden = true;
  machine.focus({ preventScroll: true });
});
machine.addEventListener("open-draft", () => editorPane.openForWriting());
onDrop(document.documentElement, (files) => {
  machine.focus();
  // The machine has shown any error.
  machine.open(...files).catch(() => {});
});
// A click on nothing in particular must not take the keys from the machine.
document.addEventListener("click", () => {
  if (document.activeElement === document.body && !getSelection()?.toString()) machine.focus({ preventScroll: true });
});
addEventListener("hashchange", followOwnAddress);
followOwnAddress();
keepStorageOncePlayed();
// The copy for offline use must not slow the first start.
machine.ready.then(keepForOffline, keepForOffline);
