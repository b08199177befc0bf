// The list of keys, drawn from the player's rows.

import { make } from "../common/dom.ts";
import type { KeyHelp } from "../generated/core.js";
import type { Runner } from "./runner.ts";
import { grouped, type Sheet } from "./sheet.ts";

export function showHelp(runner: Runner, sheet: Sheet): void {
  const line = ({ job, keys }: KeyHelp): HTMLElement[] => [make("dt", {}, job), make("dd", {}, make("kbd", {}, keys))];
  const groups = grouped(runner.use((player) => player.keyHelp()) ?? [], ({ heading }) => heading);
  const sections = groups.map(([heading, lines]) =>
    make("section", {}, make("h3", {}, heading), make("dl", {}, ...lines.flatMap(line))),
  );
  sheet.show("Keyboard shortcuts", make("div", { class: "shortcuts" }, ...sections));
}
