// The panel that shows one set of controls for fingers, and the buttons that choose the set.

import { button, make } from "../common/dom.ts";
import { joystick } from "./joystick.ts";
import type { Runner } from "./runner.ts";
import { keyboard, largeKeys } from "./touch-keys.ts";

const LABELS = { keys: "Game keys", keyboard: "Keyboard", joystick: "Joystick" };
type Controls = keyof typeof LABELS;

export class TouchPanel {
  readonly tabs = make("div", { class: "tabs", role: "group", "aria-label": "Controls on the screen", hidden: "" });
  readonly element = make("div", { class: "panel", hidden: "" });
  readonly #runner: Runner;
  readonly #tabButtons = new Map<Controls, HTMLElement>();
  #keys: string | undefined;
  /** What the user has chosen. Until then, the panel suits the device and the program. */
  #isOpen: boolean | undefined;
  #controls: Controls | undefined;
  #isAskedFor = false;

  constructor(runner: Runner) {
    this.#runner = runner;
    for (const [controls, label] of Object.entries(LABELS) as [Controls, string][]) {
      const tab = button(label, () => this.#choose(controls));
      this.#tabButtons.set(controls, tab);
      this.tabs.append(tab);
    }
    this.tabs.append(button("Controls…", () => runner.use((player) => player.act("controls"))));
  }

  get isOpen(): boolean {
    return this.#isOpen ?? (this.#isAskedFor || matchMedia("(pointer: coarse)").matches);
  }

  /** `ownKeys` is the element's attribute, which overrules the program's. */
  setKeys(ownKeys: string | null, programKeys: string): void {
    const keys = ownKeys ?? programKeys;
    if (keys === this.#keys) return;
    this.#keys = keys;
    this.#isAskedFor = Boolean(ownKeys);
    this.#controls = undefined;
    this.#show();
  }

  toggle(): void {
    this.#isOpen = !this.isOpen;
    this.#show();
  }

  toggleKeyboard(): void {
    this.#isOpen = !this.isOpen || this.element.dataset.controls !== "keyboard";
    this.#choose("keyboard");
  }

  #choose(controls: Controls): void {
    this.#controls = controls;
    this.#show();
  }

  #show(): void {
    if (this.#keys === undefined) return;
    const controls = this.#controls ?? (this.#keys ? "keys" : "keyboard");
    for (const [name, tab] of this.#tabButtons) {
      tab.setAttribute("aria-pressed", `${name === controls}`);
      tab.hidden = name === "keys" && !this.#keys;
    }
    this.tabs.hidden = this.element.hidden = !this.isOpen;
    this.element.dataset.controls = this.isOpen ? controls : "";
    // A key that is removed while a finger is on it would stay down for ever.
    for (const held of this.element.querySelectorAll(".down")) held.dispatchEvent(new Event("pointercancel"));
    this.#runner.use((player) => {
      player.setTouchPad("");
      player.unlatchShifts();
    });
    this.element.replaceChildren(...(this.isOpen ? this.#build(controls) : []));
  }

  #build(controls: Controls): HTMLElement[] {
    if (controls === "keys") return largeKeys(this.#runner, this.#keys ?? "");
    return controls === "keyboard" ? [keyboard(this.#runner)] : joystick(this.#runner);
  }
}
