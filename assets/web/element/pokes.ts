// Typing a POKE, and switching the POKEs of a POK file.

import { make } from "../common/dom.ts";
import type { PokeCheckbox } from "../generated/core.js";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

export function showPokes(runner: Runner, sheet: Sheet): void {
  const outcome = make("p", { role: "status" });
  const field = make("input", { placeholder: "35899,0", autocomplete: "off" });
  const form = make("form", { class: "actions" }, make("label", {}, "POKE ", field), make("button", {}, "Apply"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    outcome.textContent = runner.use((player) => player.enterPoke(field.value)) ?? "";
    field.select();
  });
  const switches = (): PokeCheckbox[] => runner.use((player) => player.pokeSwitches()) ?? [];
  const row = ({ name, isOn, values }: PokeCheckbox, index: number): HTMLElement => {
    const box = Object.assign(make("input", { type: "checkbox" }), { checked: isOn });
    const numbers = Array.from(values, (value, place) => {
      const label = values.length > 1 ? `${name}, value ${place + 1}` : name;
      return make("input", { type: "number", min: "0", max: "255", value: `${value}`, "aria-label": label });
    });
    const change = (isWanted: boolean): void => {
      if (!numbers.every((number) => number.reportValidity())) return;
      const given = Uint8Array.from(numbers, (number) => Number(number.value));
      outcome.textContent = runner.use((player) => player.switchPokes(index, isWanted, given)) ?? "";
      box.checked = switches()[index]?.isOn ?? false;
    };
    box.addEventListener("change", () => change(box.checked));
    for (const number of numbers) number.addEventListener("change", () => change(true));
    return make("li", {}, make("label", {}, box, " ", name), ...numbers);
  };
  const note = make("p", { class: "faint" }, "Open a POK file, and its POKEs are listed here.");
  const rows = switches().map(row);
  sheet.show("POKEs", form, outcome, rows.length > 0 ? make("ul", { class: "files" }, ...rows) : note);
  field.focus();
}
