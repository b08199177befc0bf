// A joystick on the screen: a pad over which a thumb slides, and a fire button.

import { make } from "../common/dom.ts";
import { directions } from "./gamepads.ts";
import { onHold } from "./hold.ts";
import { icon } from "./icons.ts";
import type { Runner } from "./runner.ts";

/** How far from the pad's centre a thumb must be, as a part of the pad's radius. */
const DEAD_ZONE = 0.3;

/** `otherKeys` stand above the fire button. */
export function joystick(runner: Runner, otherKeys: HTMLElement[]): HTMLElement[] {
  const held = new Set<string>();
  let underThumb: string[] = [];
  const pad = make("div", { class: "pad" });
  const send = (): void => {
    pad.dataset.closed = [...held, ...underThumb].join(" ");
    runner.use((player) => player.setTouchPad([...held, ...underThumb].join("+")));
  };
  const switchButton = (name: string, label: string, face: Node | string): HTMLElement => {
    const element = make("button", { type: "button", class: `${name}-switch`, "aria-label": label }, face);
    onHold(element, (isDown) => {
      if (isDown) held.add(name);
      else held.delete(name);
      send();
    });
    return element;
  };
  const follow = (event: PointerEvent): void => {
    const { x, y, width } = pad.getBoundingClientRect();
    const lean = (place: number): number => (2 * place) / width - 1;
    const isDown = pad.hasPointerCapture(event.pointerId);
    pad.classList.toggle("held", isDown);
    underThumb = isDown ? directions(lean(event.clientX - x), lean(event.clientY - y), DEAD_ZONE) : [];
    send();
  };
  pad.append(...["up", "left", "right", "down"].map((name) => switchButton(name, `Joystick ${name}`, icon("up"))));
  // A pointer steers by where it is, so the four buttons are left to keys and screen readers.
  const grab = (event: PointerEvent): void => {
    event.stopPropagation();
    pad.setPointerCapture(event.pointerId);
    follow(event);
  };
  pad.addEventListener("pointerdown", grab, { capture: true });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("lostpointercapture", follow);
  return [
    make("div", { class: "joystick left" }, pad),
    make(
      "div",
      { class: "joystick right" },
      make("div", { class: "other-keys" }, ...otherKeys),
      switchButton("fire", "Joystick fire", "FIRE"),
    ),
  ];
}
