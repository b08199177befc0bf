// The files on the tape and the disk, with a program's listing, a screen's picture, or a text.

import { button, make } from "../common/dom.ts";
import type { ListedFile } from "../generated/core.js";
import { picture } from "./picture.ts";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

const TITLE = "Catalogue";
const NOTHING = "There are no files on the tape or the disk.";

function listing(bytes: Uint8Array): HTMLElement {
  return make("pre", { class: "preview" }, new TextDecoder().decode(bytes));
}

export function showCatalogue(runner: Runner, sheet: Sheet): void {
  const row = ({ name, details, extensions }: ListedFile, index: number): HTMLElement => {
    const run = (): void => {
      sheet.close();
      runner.use((player) => player.runFile(index));
    };
    const runButton = (): HTMLElement => button("Run", run, { "aria-label": `Run ${name}`, class: "primary" });
    const previewButton = (label: string, extension: string, draw: typeof picture): HTMLElement => {
      const goBack = (): void => {
        sheet.show(TITLE, list);
        element.focus();
      };
      const preview = (): void => {
        const bytes = runner.use((player) => player.fileAs(index, extension));
        const actions = [button("Back to the catalogue", goBack), isProgram ? runButton() : ""];
        if (bytes) sheet.show(name, make("div", { class: "actions" }, ...actions), draw(bytes, name));
      };
      const element = button(label, preview, { "aria-label": `${label} ${name}` });
      return element;
    };
    const downloadButton = (extension: string): HTMLElement =>
      button(`.${extension}`, () => runner.use((player) => player.downloadFile(index, extension)), {
        "aria-label": `Download ${name} as ${extension.toUpperCase()}`,
        title: `Download as ${extension.toUpperCase()}`,
      });
    const isProgram = extensions.includes("bas");
    return make(
      "li",
      {},
      make(
        "span",
        {},
        make("b", {}, name),
        make("small", { class: extensions.length > 0 ? "faint" : "damage" }, details),
      ),
      ...(isProgram ? [runButton(), previewButton("List", "bas", listing)] : []),
      extensions.includes("png") ? previewButton("Show", "png", picture) : "",
      extensions.includes("txt") ? previewButton("Read", "txt", listing) : "",
      make("div", { class: "downloads" }, ...extensions.map(downloadButton)),
    );
  };
  const files = runner.use((player) => player.catalogue()) ?? [];
  const list = make("ul", { class: "files catalogue" }, ...files.map(row));
  sheet.show(TITLE, files.length > 0 ? list : make("p", {}, NOTHING));
}
