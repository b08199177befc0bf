// Showing and hiding the editor.

import { find } from "./find.ts";
import { attempt } from "./storage.ts";

/** Whether the user last left the editor open, as `true` or `false`. */
const CHOICE = "ts2068-editor-open";
/** page.css puts the editor beside the machine at these sizes. */
const HAS_ROOM = "(width > 860px) and (height > 520px)";

export class EditorPane {
  readonly #pane = find("#editor", HTMLElement);
  readonly #button = find("#write", HTMLElement);

  constructor(machine: HTMLElement) {
    this.#button.addEventListener("click", () => {
      const isOpen = this.#button.ariaExpanded !== "true";
      attempt(() => localStorage.setItem(CHOICE, `${isOpen}`));
      if (isOpen) return this.openForWriting();
      this.setOpen(false);
      machine.focus();
    });
  }

  setOpen(isOpen: boolean): void {
    this.#pane.hidden = !isOpen;
    this.#button.ariaExpanded = `${isOpen}`;
  }

  /** For a visit that no link has sent to a program. */
  setAsLastLeft(): void {
    const choice = attempt(() => localStorage.getItem(CHOICE));
    this.setOpen(choice ? choice === "true" : matchMedia(HAS_ROOM).matches);
  }

  openForWriting(): void {
    this.setOpen(true);
    this.#pane.scrollIntoView({ block: "nearest" });
    find("#listing", HTMLElement).focus();
  }
}
