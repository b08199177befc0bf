// A program's quick saves, each with its picture and its time.

import { button, make } from "../common/dom.ts";
import type { Slot } from "../generated/core.js";
import { picture } from "./picture.ts";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

export function showSlots(runner: Runner, sheet: Sheet): void {
  const item = ({ number, age, png, isCurrent }: Slot): HTMLElement => {
    const save = (): void => {
      sheet.close();
      runner.use((player) => player.quickSave(number));
    };
    const load = (): void => {
      sheet.close();
      runner.use((player) => player.quickLoad(number));
    };
    return make(
      "li",
      { "aria-current": `${isCurrent}` },
      png ? picture(png, `The screen in slot ${number}`) : make("div", { class: "preview" }),
      make("p", {}, `${number}: ${age ?? "empty"}`),
      button("Save", save, { "aria-label": `Save in slot ${number}` }),
      age ? button("Load", load, { "aria-label": `Load slot ${number}` }) : "",
    );
  };
  const slots = runner.use((player) => player.slots()) ?? [];
  const note = make("p", { class: "faint" }, "The toolbar's Save and Load use the slot in bold.");
  sheet.show("Quick saves", make("ul", { class: "slots" }, ...slots.map(item)), note);
}
