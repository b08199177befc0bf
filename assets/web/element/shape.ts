// Choosing the layout that suits the room which the element has.

import { make } from "../common/dom.ts";

/** In CSS pixels. Up to the first height the keys go beside the picture, if the width allows. */
const TALLEST_SIDEWAYS = 520;
const NARROWEST_SIDEWAYS = 520;
const TALLEST_LOW = 440;

function shapeOf(width: number, height: number): string {
  if (height <= TALLEST_SIDEWAYS && width >= NARROWEST_SIDEWAYS) return "sideways";
  return height <= TALLEST_LOW ? "low" : "tall";
}

/** Keeps the shape as a class of `frame`. Gives the gauge, which must stand before it. */
export function followShape(frame: HTMLElement): HTMLElement {
  // The frame's own height would not do, since it depends on the shape unless the page has set it.
  const gauge = make("div", { class: "gauge" });
  const choose = (): void => {
    frame.className = `frame ${shapeOf(frame.clientWidth, gauge.clientHeight || innerHeight)}`;
  };
  // A change of size within the observer's call would be reported as an error.
  new ResizeObserver(() => requestAnimationFrame(choose)).observe(frame);
  return gauge;
}
