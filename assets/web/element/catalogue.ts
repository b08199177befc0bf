// The files on the tape and the disk, with a program's listing or a screen's picture.

import { button, make } from "../common/dom.ts";
import type { ListedFile } from "../generated/core.js";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

const TITLE = "Catalogue";
const NOTHING = "The tape is empty, and no disk is in.";

function picture(png: Uint8Array, name: string): HTMLElement {
  const image = make("img", { src: URL.createObjectURL(new Blob([png as BlobPart])), alt: name, class: "preview" });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}

export function showCatalogue(runner: Runner, sheet: Sheet): void {
  const row = ({ name, details, extensions }: ListedFile, index: number): HTMLElement => {
    const action = (label: string, onClick: () => void): HTMLElement =>
      button(label, onClick, { "aria-label": `${label} ${name}` });
    const run = (): void => {
      sheet.close();
      runner.use((player) => player.runFile(index));
    };
    const preview = (extension: string, draw: (bytes: Uint8Array) => HTMLElement) => (): void => {
      const bytes = runner.use((player) => player.fileAs(index, extension));
      const back = button("Back to the catalogue", () => showCatalogue(runner, sheet));
      if (bytes) sheet.show(name, back, draw(bytes));
    };
    const list = preview("bas", (bytes) => make("pre", { class: "preview" }, new TextDecoder().decode(bytes)));
    const show = preview("png", (bytes) => picture(bytes, name));
    const download = (extension: string): HTMLElement =>
      button(`.${extension}`, () => runner.use((player) => player.downloadFile(index, extension)), {
        "aria-label": `Download ${name} as ${extension.toUpperCase()}`,
        title: `Download as ${extension.toUpperCase()}`,
      });
    return make(
      "li",
      {},
      make("span", {}, name, make("small", { class: "faint" }, details)),
      ...(extensions.includes("bas") ? [action("Run", run), action("List", list)] : []),
      extensions.includes("png") ? action("Show", show) : "",
      ...extensions.map(download),
    );
  };
  const files = runner.use((player) => player.catalogue()) ?? [];
  sheet.show(TITLE, files.length > 0 ? make("ul", { class: "files" }, ...files.map(row)) : make("p", {}, NOTHING));
}
