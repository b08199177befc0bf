// The keys that the menu does not show.

import { make } from "../common/dom.ts";
import type { Sheet } from "./sheet.ts";

const ROWS: [string, string][] = [
  ["print", "Spell keywords out, as on a PC"],
  ['save "name"', "Keep a program in My files"],
  ['load "name"', "Load it again"],
  ["Escape", "BREAK"],
  ["F2", "Edit the current line"],
  ["Ctrl+V", "Paste a listing"],
  ["F4", "Use the arrow keys as a joystick"],
  ["Page Up", "Quick save"],
  ["Page Down", "Quick load"],
  ["F6", "Run fast while a program computes"],
  ["Hold F7", "Rewind"],
  ["Hold F8", "Fast-forward"],
  ["F9", "Switch to the 2068's own keys. Shift is then CAPS SHIFT, Ctrl is SYMBOL SHIFT, and F2 is both"],
  ["Tab", "Move on to the buttons"],
];

export function showHelp(sheet: Sheet): void {
  const rows = ROWS.flatMap(([keys, job]) => [make("dt", {}, make("kbd", {}, keys)), make("dd", {}, job)]);
  sheet.show("Keyboard shortcuts", make("dl", {}, ...rows));
}
