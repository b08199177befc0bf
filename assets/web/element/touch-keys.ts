// Keys on the screen: the 2068's own keyboard, and a few large keys for one program.

import { make } from "../common/dom.ts";
import { isChord, keyCaps, type TouchKey } from "../generated/core.js";
import { onHold } from "./hold.ts";
import type { Runner } from "./runner.ts";

/** `chord` is named as in a script. */
function key(
  runner: Runner,
  chord: string,
  attributes: Record<string, string>,
  ...face: (Node | string)[]
): HTMLElement {
  const element = make("button", { type: "button", ...attributes }, ...face);
  onHold(element, (isDown) => {
    runner.use((player) => {
      player.touch(chord, isDown);
      const root = element.getRootNode() as ParentNode;
      for (const shift of root.querySelectorAll<HTMLElement>("[data-shift]")) {
        shift.setAttribute("aria-pressed", `${player.isLatched(shift.dataset.shift ?? "")}`);
      }
    });
  });
  return element;
}

function legendKey(runner: Runner, { name, main, symbol, above, below }: TouchKey): HTMLElement {
  const legend = (kind: string, text: string): HTMLElement =>
    make("span", { class: text.length > 6 || (kind === "symbol" && text.length > 2) ? `${kind} long` : kind }, text);
  const cap = make("span", { class: "cap" }, legend("name", name), legend("symbol", symbol), legend("main", main));
  const title = [main, symbol, above, below].join(" · ");
  return key(runner, name, { "aria-label": name, title }, legend("above", above), cap, legend("below", below));
}

export function keyboard(runner: Runner): HTMLElement {
  const caps = keyCaps();
  const row = (number: number): HTMLElement[] =>
    caps.filter((cap) => cap.row === number).map((cap) => legendKey(runner, cap));
  const plain = (chord: string, label: string, attributes: Record<string, string> = {}): HTMLElement =>
    key(runner, chord, { "aria-label": label, ...attributes }, make("span", { class: "cap plain" }, label));
  const shift = (chord: string): HTMLElement =>
    plain(chord, `${chord} SHIFT`, { "data-shift": chord, "aria-pressed": "false" });
  return make(
    "div",
    { class: "keyboard right" },
    ...[0, 1, 2].flatMap(row),
    plain("ENTER", "ENTER"),
    shift("CAPS"),
    ...row(3),
    shift("SYMBOL"),
    plain("CAPS+SPACE", "BREAK"),
    plain("SPACE", "SPACE", { class: "space" }),
  );
}

const ARROWS: Record<string, string> = { "CAPS+5": "←", "CAPS+6": "↓", "CAPS+7": "↑", "CAPS+8": "→" };

/** `list` has words such as `R` or `CAPS+5=Left`. */
export function largeKeys(runner: Runner, list: string): HTMLElement[] {
  return (list.match(/[^\s,]+/g) ?? []).map((word) => {
    const [chord = "", label = ""] = word.split("=");
    if (!isChord(chord)) return make("p", { role: "alert" }, `The keys attribute names ${chord}, which is no key.`);
    const name = chord.toUpperCase();
    const legend = (!label && ARROWS[name]) || name;
    const face = [make("b", {}, legend), " ", make("small", {}, label.replaceAll("_", " "))];
    return key(runner, chord, { class: legend.length > 1 ? "wide" : "", "data-chord": name }, ...face);
  });
}

/** The two halves of `keys`, one for each thumb. */
export function forTwoThumbs(keys: HTMLElement[]): HTMLElement[] {
  const half = Math.floor(keys.length / 2);
  return [
    make("div", { class: "large-keys left" }, ...keys.slice(0, half)),
    make("div", { class: "large-keys right" }, ...keys.slice(half)),
  ];
}
