// The library: a search field, the shelves, and a card for each program that is in view.

import { button, make } from "../common/dom.ts";
import type { LibraryCard, Player } from "../generated/core.js";
import { archiveAddress } from "./archive.ts";
import { picture } from "./picture.ts";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

/** In pixels. library.css has the same height. */
const CARD_HEIGHT = 84;
const NARROWEST_CARD = 280;
/** The rows beyond each edge that are drawn too, since a phone scrolls ahead of the page's code. */
const SPARE_ROWS = 4;

export class Library {
  readonly #runner: Runner;
  readonly #sheet: Sheet;
  readonly #field = make("input", {
    type: "search",
    "aria-label": "Search the library",
    autocomplete: "off",
    enterkeyhint: "go",
  });
  readonly #shelves = make("div", { class: "actions" });
  readonly #summary = make("span", { class: "faint", role: "status" });
  readonly #problem = make("div", { role: "alert" });
  readonly #selection = make("p", { class: "unseen", "aria-live": "polite" });
  readonly #cards = make("ul");
  readonly #scroller = make("div", { class: "cards", tabindex: "-1" }, this.#cards);
  readonly #element = make("div", { class: "library" }, this.#field, this.#shelves, this.#problem);
  readonly #pictures = new Map<string, Node | "">();
  #revision: number | undefined;
  #columns = 1;
  /** The first row that is drawn. */
  #top = 0;

  constructor(runner: Runner, sheet: Sheet) {
    this.#runner = runner;
    this.#sheet = sheet;
    this.#element.append(this.#scroller, this.#selection);
    // On a phone the focus would bring up the keyboard, over the cards.
    this.#field.autofocus = matchMedia("(pointer: fine)").matches;
    this.#field.addEventListener("input", () => runner.use((player) => player.searchLibrary(this.#field.value)));
    this.#scroller.addEventListener("scroll", () => {
      if (this.#firstRow !== this.#top) runner.use((player) => this.#showCards(player));
    });
    new ResizeObserver(() => {
      if (this.#revision === undefined) return;
      this.#columns = Math.floor(this.#scroller.clientWidth / NARROWEST_CARD) || 1;
      runner.use((player) => player.setLibraryColumns(this.#columns));
    }).observe(this.#scroller);
    sheet.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Call this with each status. */
  follow(revision: number | undefined): void {
    if (revision === this.#revision) return;
    const wasClosed = this.#revision === undefined;
    this.#revision = revision;
    if (revision === undefined) {
      this.#sheet.close();
      this.#pictures.clear();
      return;
    }
    if (wasClosed) this.#sheet.show("Library", this.#element);
    this.#runner.use((player) => {
      player.setArchiveAddress(archiveAddress());
      this.#show(player);
    });
  }

  /** Call this before the player runs, since the browser closes a dialog by itself at Escape. */
  noteClosing(player: Player): void {
    if (this.#revision !== undefined && !this.#sheet.element.open) player.act("close-library");
  }

  get #firstRow(): number {
    return Math.max(0, Math.floor(this.#scroller.scrollTop / CARD_HEIGHT) - SPARE_ROWS);
  }

  #press(event: KeyboardEvent): void {
    const { key, target } = event;
    if (this.#revision === undefined || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    // In a search field, the browser would take the first Escape to empty the field.
    if (key === "Escape") this.#sheet.close();
    else if (key === "Enter" && (target as Element).matches("button, a")) return;
    else if (event.shiftKey || !this.#runner.use((player) => player.pressLibraryKey(key))) {
      if (/^\S$/u.test(key)) this.#field.focus();
      return;
    }
    event.preventDefault();
    this.#field.focus();
  }

  #show(player: Player): void {
    const library = player.library();
    if (!library) return;
    const { shelves, shelf, search, hint, summary, problem, count, selected } = library;
    const showing = (index: number) => (): void => this.#runner.use((player) => player.showShelf(index));
    if (!this.#shelves.firstChild) {
      this.#shelves.append(...shelves.map((label, index) => button(label, showing(index))), this.#summary);
    }
    for (const index of shelves.keys())
      this.#shelves.children[index]?.setAttribute("aria-pressed", `${index === shelf}`);
    if (this.#field.value !== search) this.#field.value = search;
    this.#field.placeholder = hint;
    this.#summary.textContent = summary;
    this.#problem.replaceChildren(
      problem ? make("p", { class: "warning" }, problem, " ", button("Try again", showing(shelf))) : "",
    );
    this.#selection.textContent = player.libraryCard(selected)?.title ?? "";
    this.#cards.style.height = `${Math.ceil(count / this.#columns) * CARD_HEIGHT}px`;
    const { scrollTop, clientHeight } = this.#scroller;
    const top = Math.floor(selected / this.#columns) * CARD_HEIGHT;
    this.#scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + CARD_HEIGHT - clientHeight));
    this.#showCards(player);
  }

  #showCards(player: Player): void {
    this.#top = this.#firstRow;
    const rows = Math.ceil(this.#scroller.clientHeight / CARD_HEIGHT) + 2 * SPARE_ROWS + 1;
    const [cards, selected] = [[] as HTMLElement[], player.library()?.selected];
    for (let place = this.#top * this.#columns; cards.length < rows * this.#columns; place++) {
      const card = player.libraryCard(place);
      if (!card) break;
      cards.push(make("li", { "aria-current": `${place === selected}` }, ...this.#content(player, card, place)));
    }
    this.#cards.style.paddingTop = `${this.#top * CARD_HEIGHT}px`;
    this.#cards.style.gridTemplateColumns = `repeat(${this.#columns}, minmax(0, 1fr))`;
    this.#cards.replaceChildren(...cards);
    // A link or a button that has just been replaced takes the focus with it, and so the keys and the gamepad.
    if (!this.#sheet.element.matches(":focus-within")) this.#scroller.focus({ preventScroll: true });
  }

  #content(player: Player, card: LibraryCard, place: number): (Node | string)[] {
    const { title, details, page, picture: name, letter, colour } = card;
    if (name && !this.#pictures.has(name)) {
      const png = player.libraryPicture(name);
      this.#pictures.set(name, png ? picture(png, "") : "");
    }
    const thumbnail = make(
      "div",
      { class: "thumbnail", "aria-hidden": "true" },
      this.#pictures.get(name ?? "") || letter,
    );
    thumbnail.style.background = colour;
    // Tab passes over the cards, which the arrow keys reach.
    const start = button(thumbnail, () => this.#runner.use((player) => player.startFromLibrary(place)), {
      tabindex: "-1",
    });
    start.append(make("span", {}, make("b", {}, title), make("small", { class: "faint" }, details)));
    const link = { href: page ?? "", target: "_blank", rel: "noreferrer", "aria-label": `The page of ${title}` };
    return [start, page ? make("a", link, "Its page") : ""];
  }
}
