// Mapping the arrow keys and the gamepad, for the program that is running.

import { make } from "../common/dom.ts";
import type { Selection } from "../generated/core.js";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

function mapping(runner: Runner, name: string, isGamepad: boolean): HTMLElement {
  const section = make("section", {}, make("h3", {}, name));
  const read = (): Selection[] => runner.use((player) => player.mapping(isGamepad)) ?? [];
  const lists = read().map(({ label }, row) => {
    const list = make("select", { "aria-label": `${name}: ${label}` });
    list.addEventListener("change", () => {
      runner.use((player) => player.changeMapping(isGamepad, row, list.selectedIndex));
      fill();
    });
    section.append(make("label", {}, label, list));
    return list;
  });
  const fill = (): void => {
    for (const [row, { options, chosen }] of read().entries()) {
      const items = options.map((option, index) => new Option(option, option, false, index === chosen));
      lists[row]?.replaceChildren(...items);
    }
  };
  fill();
  return section;
}

export function showControls(runner: Runner, sheet: Sheet): void {
  const both = [mapping(runner, "Arrow keys", false), mapping(runner, "Pad and gamepad", true)];
  if (matchMedia("(pointer: coarse)").matches) both.reverse();
  const keys = runner.use((player) => player.keysInUse());
  sheet.show(
    "Controls",
    keys
      ? make("p", {}, "This program now reads ", make("b", {}, keys), ". These come first in each list.")
      : make("p"),
    make("div", { class: "mappings" }, ...both),
    make("p", { class: "faint for-keyboard" }, "With the arrow keys, right Ctrl and right Alt fire."),
  );
}
