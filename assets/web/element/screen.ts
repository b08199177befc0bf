// The picture, scaled so that its pixels stay sharp and even at any size.

import { make } from "../common/dom.ts";
import type { Status } from "../generated/core.js";
import { Tube } from "./tube.ts";

type Manner = Pick<Status, "imageWidth" | "look" | "hasWholePixels">;

/** The width of the picture with its full border. */
const FULL_WIDTH = 640;
const HEIGHT_PER_WIDTH = 3 / 4;

export class Screen {
  readonly #canvas = make("canvas", { role: "img", "aria-label": "The TS 2068's screen" });
  readonly element = make("div", { class: "screen" }, this.#canvas);
  readonly #source = make("canvas");
  readonly #tube = new Tube();
  #manner: Manner = { imageWidth: FULL_WIDTH, look: "sharp", hasWholePixels: false };
  #image: ImageData | undefined;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  setManner({ imageWidth, look, hasWholePixels }: Manner): void {
    const manner = { imageWidth, look, hasWholePixels };
    if (JSON.stringify(manner) === JSON.stringify(this.#manner)) return;
    this.#manner = manner;
    this.#resize();
  }

  /** The player gives each line once, and the picture shows it twice. */
  draw(pixels: Uint8Array): void {
    this.#image = new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), this.#manner.imageWidth);
    this.#paint();
  }

  #resize(): void {
    const { imageWidth, look, hasWholePixels } = this.#manner;
    const room = Math.min(this.element.clientWidth, this.element.clientHeight / HEIGHT_PER_WIDTH);
    const fit = (room * devicePixelRatio) / imageWidth;
    const scale = hasWholePixels && fit >= 1 ? Math.floor(fit) : fit;
    // A sharp picture is drawn at the next whole multiple, and the browser smoothly shrinks that to fit.
    this.#canvas.width = Math.max(2, Math.round(imageWidth * (look === "sharp" ? Math.ceil(scale) : scale)));
    this.#canvas.height = Math.round(this.#canvas.width * HEIGHT_PER_WIDTH);
    this.#canvas.style.width = `${(imageWidth * scale) / devicePixelRatio}px`;
    this.#paint();
  }

  #paint(): void {
    const [image, context, { look }] = [this.#image, this.#canvas.getContext("2d"), this.#manner];
    if (!image || !context) return;
    const { width, height } = this.#canvas;
    const shaded = look === "sharp" ? undefined : this.#tube.draw(image, width, height, look === "television");
    // Any spare room around a sharp picture continues its full border.
    const continuesBorder = !shaded && image.width === FULL_WIDTH;
    this.element.style.backgroundColor = continuesBorder ? `rgb(${image.data.subarray(0, 3).join()})` : "#000";
    context.imageSmoothingEnabled = false;
    context.drawImage(shaded ?? this.#unscaled(image), 0, 0, width, height);
  }

  #unscaled(image: ImageData): HTMLCanvasElement {
    if (this.#source.width !== image.width) Object.assign(this.#source, { width: image.width, height: image.height });
    this.#source.getContext("2d")?.putImageData(image, 0, 0);
    return this.#source;
  }
}
