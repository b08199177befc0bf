// The panel that shows one set of controls for fingers, and the buttons that choose the set.

import { button, make } from "../common/dom.ts";
import type { PanelTab, Status } from "../generated/core.js";
import { joystick } from "./joystick.ts";
import type { Runner } from "./runner.ts";
import { forTwoThumbs, keyboard, largeKeys } from "./touch-keys.ts";

const LABELS: Record<PanelTab, string> = { keys: "Game keys", keyboard: "Keyboard", joystick: "Joystick" };

/** What suits the program at this moment. */
type Suggestion = Pick<Status, "caption" | "tab" | "keys" | "idleKeys" | "keysBesidePad">;

export class TouchPanel {
  readonly tabs = make("div", { class: "tabs", role: "group", "aria-label": "Controls on the screen", hidden: "" });
  readonly element = make("div", { class: "panel", hidden: "" });
  readonly #runner: Runner;
  readonly #tabButtons = new Map<PanelTab, HTMLElement>();
  #suggestion: Suggestion | undefined;
  /** The element's `keys` attribute, which overrules the program's keys. */
  #ownKeys: string | null = null;
  /** What the user has chosen. Until then, the panel suits the device and the program. */
  #isOpen: boolean | undefined;
  #chosenTab: PanelTab | undefined;
  /** The tab and the keys that the panel has now. */
  #built: string | undefined;

  constructor(runner: Runner) {
    this.#runner = runner;
    for (const [tab, label] of Object.entries(LABELS) as [PanelTab, string][]) {
      const element = button(label, () => this.#choose(tab));
      this.#tabButtons.set(tab, element);
      this.tabs.append(element);
    }
    this.tabs.append(button("Controls…", () => runner.use((player) => player.act("controls"))));
    this.element.addEventListener("lostpointercapture", () => this.#showUnlessHeld());
  }

  get isOpen(): boolean {
    return this.#isOpen ?? (Boolean(this.#ownKeys) || matchMedia("(pointer: coarse)").matches);
  }

  setOwnKeys(keys: string | null): void {
    this.#ownKeys = keys;
    this.#choose(undefined);
  }

  follow({ caption, tab, keys, idleKeys, keysBesidePad }: Suggestion): void {
    if (caption !== this.#suggestion?.caption) this.#chosenTab = undefined;
    this.#suggestion = { caption, tab, keys, idleKeys, keysBesidePad };
    this.#showUnlessHeld();
  }

  toggle(): void {
    this.#isOpen = !this.isOpen;
    this.#show();
  }

  toggleKeyboard(): void {
    this.#isOpen = !this.isOpen || this.element.dataset.controls !== "keyboard";
    this.#choose("keyboard");
  }

  /** Choosing the tab that suits the program lets the panel follow the program again. */
  #choose(tab: PanelTab | undefined): void {
    this.#chosenTab = tab === this.#suggestedTab && this.#chosenTab !== undefined ? undefined : tab;
    this.#show();
  }

  get #suggestedTab(): PanelTab | undefined {
    if (this.#ownKeys === null) return this.#suggestion?.tab;
    return this.#ownKeys ? "keys" : "keyboard";
  }

  /** The program's changes wait until every finger is up, so that no key is taken from under one. */
  #showUnlessHeld(): void {
    if (!this.element.querySelector(".down, .pad.held")) this.#show();
  }

  #show(): void {
    if (!this.#suggestion) return;
    const keys = this.#ownKeys ?? this.#suggestion.keys;
    const wanted = this.#chosenTab ?? this.#suggestedTab;
    const tab = wanted === "joystick" || (wanted === "keys" && keys) ? wanted : "keyboard";
    for (const [name, element] of this.#tabButtons) element.setAttribute("aria-pressed", `${name === tab}`);
    this.#tabButtons.get("keys")?.toggleAttribute("disabled", !keys);
    this.tabs.hidden = this.element.hidden = !this.isOpen;
    this.#build(this.isOpen ? tab : "", { keys, keyboard: "", joystick: this.#suggestion.keysBesidePad }[tab]);
    const idle = this.#ownKeys ? [] : this.#suggestion.idleKeys.split(" ");
    for (const key of this.element.querySelectorAll<HTMLElement>("[data-chord]")) {
      key.classList.toggle("unread", idle.includes(key.dataset.chord ?? ""));
    }
  }

  #build(tab: PanelTab | "", keys: string): void {
    if (this.#built === `${tab} ${keys}`) return;
    this.#built = `${tab} ${keys}`;
    this.element.dataset.controls = tab;
    const [runner, held] = [this.#runner, this.element.querySelectorAll(".down")];
    const builders = {
      keys: () => forTwoThumbs(largeKeys(runner, keys)),
      keyboard: () => [keyboard(runner)],
      joystick: () => joystick(runner, largeKeys(runner, keys)),
    };
    this.element.replaceChildren(...(tab ? builders[tab]() : []));
    // A key that is removed while a finger is on it would stay down for ever.
    for (const key of held) key.dispatchEvent(new Event("pointercancel"));
    runner.use((player) => {
      player.setTouchPad("");
      player.unlatchShifts();
    });
  }
}
