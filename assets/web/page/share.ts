// The dialog that makes a link or a self-contained page.

import { download } from "../common/dom.ts";
import { messageOf } from "../common/errors.ts";
import { fetchFile } from "../common/fetching.ts";
import { standalonePage } from "../common/standalone.ts";
import type { Launch, Ts2068Element } from "../ts2068.d.ts";
import { toBase64 } from "./bytes.ts";
import type { Editor } from "./editor.ts";
import { find } from "./find.ts";
import { linkTo } from "./link.ts";

/** Many mail and chat programs cut a link that is longer than the first, and browsers refuse one past the second. */
const LONGEST_SAFE_LINK = 8_000;
const LONGEST_LINK = 250_000;

type Subject = "program" | "machine" | "listing";

function noteAbout(link: string): string {
  if (link.length > LONGEST_LINK) {
    return "This is too large for a link. Download a page, or put the file on a site and link to it with #url=ADDRESS.";
  }
  const note = "The link itself carries the program, so nothing is uploaded.";
  if (link.length <= LONGEST_SAFE_LINK) return note;
  return `${note} It has ${link.length.toLocaleString()} characters, which some chat programs cut short.`;
}

export class ShareDialog {
  readonly #machine: Ts2068Element;
  readonly #editor: Editor;
  readonly #dialog = find("#share-dialog", HTMLDialogElement);
  readonly #link = find("#link", HTMLInputElement);
  readonly #copy = find("#copy-link", HTMLButtonElement);
  readonly #note = find("#share-note", HTMLElement);
  #shared: Launch | undefined;

  constructor(machine: Ts2068Element, editor: Editor) {
    this.#machine = machine;
    this.#editor = editor;
    find("#share-dialog [data-close]", HTMLElement).addEventListener("click", () => this.#dialog.close());
    find("#download-page", HTMLElement).addEventListener("click", () => this.#report(this.#downloadPage()));
    this.#copy.addEventListener("click", () => this.#copyLink());
    this.#link.addEventListener("focus", () => this.#link.select());
    this.#dialog.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#report(this.#choose(target.value as Subject));
    });
  }

  /** A program that has no start to go back to is shared as a snapshot. */
  async show(subject: Subject): Promise<void> {
    const hasSource = (await this.#machine.launch()) !== undefined;
    const choice = (value: Subject): HTMLInputElement => find(`[name=subject][value=${value}]`, HTMLInputElement);
    const chosen = subject === "program" && !hasSource ? "machine" : subject;
    choice("program").disabled = !hasSource;
    choice(chosen).checked = true;
    await this.#report(this.#choose(chosen));
    this.#dialog.showModal();
  }

  async #choose(subject: Subject): Promise<void> {
    const alone = (file: File): Launch => ({ file, cartridge: undefined, attributes: {} });
    const program = subject === "program" ? await this.#machine.launch() : undefined;
    const shared = program ?? alone(subject === "listing" ? this.#editor.file : await this.#machine.export("szx"));
    const link = await linkTo(shared, shared.file.name === this.#editor.file.name);
    this.#shared = shared;
    this.#copy.disabled = link.length > LONGEST_LINK;
    this.#link.value = this.#copy.disabled ? "" : link;
    this.#note.textContent = noteAbout(link);
  }

  async #copyLink(): Promise<void> {
    this.#link.focus();
    try {
      await navigator.clipboard.writeText(this.#link.value);
      this.#note.textContent = "The link is on the clipboard.";
    } catch {
      this.#note.textContent = "The browser keeps the clipboard from this page, so copy the selected link yourself.";
    }
  }

  async #downloadPage(): Promise<void> {
    if (!this.#shared) return;
    const { file, cartridge, attributes } = this.#shared;
    const { name } = file;
    const embed = async (part: string): Promise<string> => toBase64(await fetchFile(part, part));
    const parts = { script: await embed("ts2068.js"), wasm: await embed("ts2068.wasm") };
    const inserted = cartridge && { cartridge: `data:application/octet-stream;base64,${await toBase64(cartridge)}` };
    const launch = { ...attributes, ...inserted };
    const page = standalonePage({ name, program: await toBase64(file), launch, ...parts });
    download(new File([page], `${name.replace(/\.[^.]*$/, "")}.html`, { type: "text/html" }));
  }

  async #report(work: Promise<void>): Promise<void> {
    await work.catch((error: unknown) => {
      this.#note.textContent = messageOf(error);
    });
  }
}
