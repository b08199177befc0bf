// The field that holds the focus, and takes the keys and pasted text.

import { make } from "../common/dom.ts";
import { uncompose } from "./dead-keys.ts";
import type { Runner } from "./runner.ts";

const MODIFIERS = ["Shift", "Alt", "AltGraph", "Control"];

/** Whether the key has a name, as Escape has, and types nothing in a text field. */
function isCommand({ key }: KeyboardEvent): boolean {
  return /^[A-Z]\w+$/.test(key) && key !== "Enter";
}

/** A text field is what gets pastes and dead keys in every browser. Its input mode keeps a phone's keyboard away. */
export function keyInput(runner: Runner): HTMLTextAreaElement {
  const field = make("textarea", {
    class: "key-input",
    "aria-label": "The TS 2068's keyboard. F1 gives help, and Tab leaves it",
    inputmode: "none",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  let [followsDeadKey, lastKey] = [false, ""];
  const takeText = (): void => {
    runner.use((player) => player.enterText(uncompose(field.value, lastKey)));
    field.value = "";
    followsDeadKey = false;
  };
  field.addEventListener("keydown", (event) => {
    // A dead key's character comes only as text, together with that of the next key.
    const isText = event.isComposing || event.key === "Dead" || (followsDeadKey && !isCommand(event));
    if (!MODIFIERS.includes(event.key)) followsDeadKey = event.key === "Dead";
    lastKey = event.code;
    if (!isText && runner.use((player) => player.pressKey(event))) event.preventDefault();
  });
  field.addEventListener("keyup", (event) => {
    // A Mac reports no release of the keys that went down with Command.
    runner.use((player) => (event.key === "Meta" ? player.releaseKeys() : player.releaseKey(event)));
  });
  field.addEventListener("blur", () => runner.use((player) => player.releaseKeys()));
  field.addEventListener("input", (event) => {
    if (!(event as InputEvent).isComposing) takeText();
  });
  field.addEventListener("compositionend", takeText);
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    runner.use((player) => player.paste(event.clipboardData?.getData("text/plain") ?? ""));
  });
  return field;
}
