// The listing beside the screen.

import { button, download, make } from "../common/dom.ts";
import type { Mistake, Ts2068Element } from "../ts2068.d.ts";
import { Drafts } from "./drafts.ts";
import { find } from "./find.ts";

const FILE_NAME = "listing.bas";
/** The listing is checked once the typing has paused for this long. */
const CHECK_DELAY_MS = 900;

export class Editor {
  readonly #machine: Ts2068Element;
  readonly #field = find("#listing", HTMLTextAreaElement);
  readonly #marks = find("#row-marks", HTMLElement);
  readonly #list = find("#mistakes", HTMLElement);
  readonly #problem = find("#draft-problem", HTMLElement);
  readonly #drafts: Drafts;
  #checkTimer = 0;

  constructor(machine: Ts2068Element) {
    this.#machine = machine;
    this.#drafts = new Drafts(machine);
    this.#show(this.#drafts.lastText ?? this.#field.value);
    // The machine says so itself if it cannot start.
    if (this.#drafts.lastText) this.check().catch(() => {});
    find("#run", HTMLElement).addEventListener("click", () => this.run());
    this.#field.addEventListener("input", () => this.#noteChange());
    this.#field.addEventListener("scroll", () => this.#marks.scrollTo(0, this.#field.scrollTop));
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
    });
    machine.addEventListener("basic-error", async ({ detail: { row, report } }) => {
      const isOwn = row !== undefined && (await (await machine.source())?.text()) === this.#field.value;
      if (isOwn) this.#showMistakes([{ row, cause: report }]);
    });
    machine.addEventListener("open-draft", (event) => {
      event.preventDefault();
      this.#drafts.startFrom(event.detail);
      this.#show(event.detail.text);
      this.check();
    });
  }

  get file(): File {
    return new File([this.#field.value], FILE_NAME);
  }

  /** Shows a listing from a link as it was sent. */
  showShared(text: string): void {
    this.#drafts.startFrom();
    this.#show(text);
  }

  /** Tells whether the listing is free of mistakes. */
  async check(): Promise<boolean> {
    clearTimeout(this.#checkTimer);
    const mistakes = await this.#machine.check(this.#field.value);
    this.#showMistakes(mistakes);
    return mistakes.length === 0;
  }

  async run(): Promise<void> {
    if (!(await this.check())) return;
    this.#machine.scrollIntoView({ block: "nearest" });
    this.#machine.focus({ preventScroll: true });
    // The machine has shown any error.
    await this.#machine.open(this.file).catch(() => {});
  }

  #show(text: string): void {
    this.#field.value = text;
    this.#showMistakes([]);
  }

  async #store(): Promise<void> {
    const rescue = (): void => {
      download(this.file);
      this.#problem.replaceChildren();
    };
    if (await this.#drafts.write(this.#field.value)) this.#problem.replaceChildren();
    else if (!this.#problem.hasChildNodes()) {
      this.#problem.append("This listing cannot be stored. ", button("Download it", rescue));
    }
  }

  #noteChange(): void {
    this.#store();
    this.#marks.replaceChildren();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  #showMistakes(mistakes: Mistake[]): void {
    const wrongRows = new Set(mistakes.map(({ row }) => row));
    const rows = mistakes.length > 0 ? this.#field.value.split("\n") : [];
    this.#marks.replaceChildren();
    rows.forEach((text, index) => {
      this.#marks.append(make("div", { class: wrongRows.has(index + 1) ? "wrong" : "" }, text));
    });
    this.#marks.scrollTo(0, this.#field.scrollTop);
    this.#field.setAttribute("aria-invalid", `${mistakes.length > 0}`);
    const item = ({ row, cause }: Mistake): HTMLElement =>
      make(
        "li",
        {},
        button(`Row ${row}: ${cause}`, () => this.#select(row)),
      );
    this.#list.replaceChildren(...mistakes.map(item));
  }

  #select(row: number): void {
    const rows = this.#field.value.split("\n").slice(0, row);
    const end = rows.join("\n").length;
    this.#field.focus();
    this.#field.setSelectionRange(end - (rows.at(-1)?.length ?? 0), end);
    const mark = this.#marks.children[row - 1];
    if (mark instanceof HTMLElement) this.#field.scrollTo(0, mark.offsetTop - this.#field.clientHeight / 2);
  }
}
