// The row of buttons under the screen.

import { make } from "../common/dom.ts";
import type { ButtonCommand, Status } from "../generated/core.js";
import { onHold } from "./hold.ts";
import { type IconName, icon } from "./icons.ts";
import type { Runner } from "./runner.ts";

export interface ToolbarActions {
  showCatalogue(): void;
  showMenu(): void;
  togglePanel(): void;
  toggleFullScreen(): void;
}

/** The button is disabled until the emulator has loaded, since a click before then would be lost. */
function tool(name: IconName, caption: string, label: string, hint: string, onClick?: () => void): HTMLButtonElement {
  const attributes = { type: "button", disabled: "", "aria-label": label, title: hint };
  const element = make("button", attributes, icon(name), make("span", {}, caption));
  if (onClick) element.addEventListener("click", onClick);
  return element;
}

/** A narrow toolbar leaves this button out, and the top of the menu has its command. */
function optional(element: HTMLElement): HTMLElement {
  element.classList.add("optional");
  return element;
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly #catalogue: HTMLElement;
  readonly #resume: HTMLElement;
  readonly #pause: HTMLElement;
  readonly #skip: HTMLElement;
  readonly #mute: HTMLElement;

  constructor(runner: Runner, actions: ToolbarActions) {
    const act = (action: ButtonCommand) => (): void => runner.use((player) => player.act(action));
    const held = (element: HTMLElement, action: ButtonCommand): HTMLElement => {
      onHold(element, (isDown) => runner.use((player) => (isDown ? player.act(action) : player.endAction(action))));
      return element;
    };
    this.#catalogue = tool("list", "List", "Catalogue", "The files on the tape or disk", actions.showCatalogue);
    this.#catalogue.hidden = true;
    this.#resume = tool("resume", "Resume", "Resume", "", act("accept-offer"));
    this.#resume.hidden = true;
    this.#pause = tool("pause", "Pause", "Pause", "Pause (Ctrl+P)", act("pause"));
    this.#skip = tool(
      "skip",
      "Skip",
      "Skip the waiting",
      "Run fast while a program computes (F6)",
      act("skip-waiting"),
    );
    this.#mute = tool("sound", "Mute", "Mute", "Mute (Ctrl+M)", act("mute"));
    const fullScreen = tool("expand", "Full", "Full screen", "Full screen (F11)", actions.toggleFullScreen);
    fullScreen.hidden = !document.fullscreenEnabled;
    this.element = make(
      "div",
      { class: "toolbar", role: "group", "aria-label": "Machine" },
      tool("library", "Library", "Library", "The games, your runs and the online archive", act("library")),
      tool("open", "Open", "Open", "Open a tape, disk, listing, cartridge, snapshot or ROM (F3)", act("open")),
      this.#catalogue,
      optional(tool("files", "My files", "My files", "Your runs, saves, drafts and printouts", act("my-files"))),
      this.#resume,
      make("i"),
      tool("save", "Save", "Quick save", "Quick save (Page Up)", act("quick-save")),
      tool("load", "Load", "Quick load", "Quick load (Page Down)", act("quick-load")),
      held(tool("rewind", "Rewind", "Rewind", "Hold to rewind (F7)"), "rewind"),
      this.#pause,
      held(tool("forward", "Fast", "Fast forward", "Hold to fast-forward (F8)"), "fast-forward"),
      optional(this.#skip),
      make("i"),
      optional(tool("controls", "Controls", "Controls", "What the arrows and a gamepad press", act("controls"))),
      tool("keys", "Keys", "Keys on the screen", "Show or hide the keys on the screen", actions.togglePanel),
      optional(this.#mute),
      optional(fullScreen),
      tool("menu", "Menu", "Menu", "Downloads, settings and help", actions.showMenu),
    );
  }

  show({ isPaused, skipsWaiting, isMuted, hasFiles, offer, isOfferAside }: Status): void {
    this.#resume.hidden = !isOfferAside;
    this.#resume.title = offer ?? "";
    this.#catalogue.hidden = !hasFiles;
    for (const button of this.element.querySelectorAll("button")) button.disabled = false;
    this.#pause.setAttribute("aria-pressed", `${isPaused}`);
    this.#skip.setAttribute("aria-pressed", `${skipsWaiting}`);
    this.#mute.setAttribute("aria-pressed", `${isMuted}`);
    this.#mute.firstChild?.replaceWith(icon(isMuted ? "muted" : "sound"));
  }
}
