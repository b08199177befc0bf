// The menu, drawn from the player's list of commands.

import { button, make } from "../common/dom.ts";
import type { MenuButton } from "../generated/core.js";
import type { Runner } from "./runner.ts";
import { grouped, type Sheet } from "./sheet.ts";

export function showMenu(runner: Runner, sheet: Sheet): void {
  const item = ({ group, label, shortcut, isOn }: MenuButton): HTMLElement => {
    const choose = (): void => {
      sheet.close();
      runner.use((player) => player.choose(group, label));
    };
    const element = button(label, choose, { "aria-label": `${group} ${label}`.trim() });
    if (isOn !== undefined) element.setAttribute("aria-pressed", `${isOn}`);
    if (shortcut) element.append(make("kbd", {}, shortcut));
    return element;
  };
  const group = ([name, items]: [string, MenuButton[]]): HTMLElement =>
    make("div", { class: name ? "choices" : "commands" }, make("span", { class: "faint" }, name), ...items.map(item));
  const section = ([name, items]: [string, MenuButton[]]): HTMLElement =>
    make("details", { name: "section" }, make("summary", {}, name), ...grouped(items, ({ group }) => group).map(group));
  const items = runner.use((player) => player.menu()) ?? [];
  const [common, others] = [items.filter(({ menu }) => !menu), items.filter(({ menu }) => menu)];
  sheet.show(
    "Menu",
    make("div", { class: "commands common" }, ...common.map(item)),
    make("div", { class: "sections" }, ...grouped(others, ({ menu }) => menu).map(section)),
  );
}
