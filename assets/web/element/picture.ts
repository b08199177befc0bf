// A PNG from the player, as an image in a sheet.

import { make } from "../common/dom.ts";

export function picture(png: Uint8Array, name: string): HTMLElement {
  const image = make("img", { src: URL.createObjectURL(new Blob([png as BlobPart])), alt: name, class: "preview" });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}
