// The dialog in which the menu, the user's files and the help are shown.

import { button, make } from "../common/dom.ts";

export class Sheet {
  readonly element = make("dialog", { "aria-labelledby": "sheet-title" });
  readonly #keyInput: HTMLElement;

  constructor(keyInput: HTMLElement) {
    this.#keyInput = keyInput;
    // A click on the backdrop comes as a click on the dialog, outside its box.
    this.element.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = this.element.getBoundingClientRect();
      if (target === this.element && (x < left || x > right || y < top || y > bottom)) this.close();
    });
  }

  show(title: string, ...content: Node[]): void {
    const close = button("Close", () => this.close());
    this.element.replaceChildren(make("header", {}, make("h2", { id: "sheet-title" }, title), close), ...content);
    if (this.element.open) {
      close.focus();
    } else {
      // A dialog that closes gives the focus back, and the game should get it.
      this.#keyInput.focus({ preventScroll: true });
      this.element.showModal();
    }
  }

  close(): void {
    this.element.close();
  }
}

/** The items that share each key, in the order in which the keys first come. */
export function grouped<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}
