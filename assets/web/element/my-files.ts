// All that the user has made in this browser, by program.

import { button, make } from "../common/dom.ts";
import type { ButtonCommand, MyFile, Player, StoredProgram } from "../generated/core.js";
import { picture } from "./picture.ts";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";

const NOTHING = "Nothing is here yet. Your runs, quick saves, drafts and whatever you SAVE or print will be.";
const ADVICE = "All this is kept in this browser alone. Clearing the browser's data removes it, so keep a backup.";
const DANGER =
  "This browser may delete these files when it is short of room. Safari also does after a week with no visit, unless the page is on the home screen. Keep a backup.";

/** Says where the files are, and whether the browser has agreed to keep them. */
function advice(): HTMLElement {
  const element = make("p", { class: "warning" }, DANGER);
  const reassure = (isKept: boolean): void => {
    if (isKept) element.replaceWith(make("p", { class: "faint" }, ADVICE));
  };
  // A page on plain HTTP has no `storage`, and a frame may be refused an answer.
  navigator.storage?.persisted?.().then(reassure, () => {});
  return element;
}

export function showMyFiles(runner: Runner, sheet: Sheet): void {
  // Reading a picture takes a moment, so each is read as it comes into view.
  const pictures = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      pictures.unobserve(target);
      const png = runner.use((player) => player.pictureIn(target.getAttribute("data-path") ?? ""));
      if (png) target.replaceChildren(picture(png, ""));
    }
  });
  const thumbnail = (path: string): HTMLElement => {
    const frame = make("div", { class: "thumbnail", "data-path": path });
    pictures.observe(frame);
    return frame;
  };
  const afterAsking = (question: string, change: (player: Player) => void) => (): void => {
    if (!confirm(question)) return;
    runner.use(change);
    const { scrollTop } = sheet.element;
    showMyFiles(runner, sheet);
    sheet.element.scrollTop = scrollTop;
  };
  const row = (title: string, { path, name, details, action, hasPicture, isStored }: MyFile): HTMLElement => {
    const fullName = hasPicture ? `${name} of ${title}` : name;
    const labelled = (label: string, onClick: () => void): HTMLElement =>
      button(label, onClick, { "aria-label": `${label} ${fullName}` });
    const open = (): void => {
      sheet.close();
      runner.use((player) => player.openStored(path));
    };
    const remove = afterAsking(`Remove ${fullName} for good?`, (player) => player.removeStored(path));
    const warning = isStored ? "" : make("small", { class: "damage" }, "Not stored yet");
    return make(
      "li",
      {},
      hasPicture ? thumbnail(path) : "",
      make("span", {}, name, make("small", { class: "faint" }, details), warning),
      make(
        "div",
        { class: "actions" },
        action ? labelled(action, open) : "",
        labelled("Download", () => runner.use((player) => player.downloadStored(path))),
        labelled("Remove", remove),
      ),
    );
  };
  const section = ({ title, files, medium, putBack }: StoredProgram): HTMLElement => {
    const undo = afterAsking(`Remove your changes to ${title} for good?`, (player) => player.putBack(medium ?? ""));
    const list = make("ul", { class: "files stored" }, ...files.map((file) => row(title, file)));
    return make("section", {}, make("h3", {}, title), list, putBack ? button(putBack, undo) : "");
  };
  const act = (action: ButtonCommand) => (): void => runner.use((player) => player.act(action));
  const restore = (): void => {
    sheet.close();
    act("restore")();
  };
  const programs = runner.use((player) => player.myFiles()) ?? [];
  const hasSaves = programs.some(({ files }) => files.some(({ path }) => path.includes("/saves/")));
  const allSaves = button("All saves on one tape", () => runner.use((player) => player.downloadAllSaves()));
  sheet.show(
    "My files",
    programs.length > 0 ? advice() : make("p", { class: "faint" }, NOTHING),
    make(
      "div",
      { class: "actions" },
      programs.length > 0 ? button("Back up everything", act("back-up"), { class: "primary" }) : "",
      button("Restore a backup", restore),
      hasSaves ? allSaves : "",
    ),
    ...programs.map(section),
  );
}
