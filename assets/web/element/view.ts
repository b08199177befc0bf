// All that the element shows, and what it does when the player asks for something.

import { download, make, onDrop } from "../common/dom.ts";
import type { PageEvent, Player, Status } from "../generated/core.js";
import styles from "../generated/styles.css";
import type { BasicError, OpenDraft } from "../ts2068.d.ts";
import { answer } from "./archive.ts";
import { showCatalogue } from "./catalogue.ts";
import { showControls } from "./controls.ts";
import { readGamepads } from "./gamepads.ts";
import { showHelp } from "./help.ts";
import { keyInput } from "./key-input.ts";
import { Library } from "./library.ts";
import { showMenu } from "./menu.ts";
import { showMyFiles } from "./my-files.ts";
import { Notices } from "./notices.ts";
import { Opener } from "./opener.ts";
import { showPokes } from "./pokes.ts";
import { Runner, type RunnerOutput } from "./runner.ts";
import { Screen } from "./screen.ts";
import { ScreenText } from "./screen-text.ts";
import { followShape } from "./shape.ts";
import { Sheet } from "./sheet.ts";
import { showSlots } from "./slots.ts";
import { Speaker } from "./speaker.ts";
import { Toolbar } from "./toolbar.ts";
import { TouchPanel } from "./touch-panel.ts";

export class View implements RunnerOutput {
  readonly runner: Runner = new Runner(this);
  readonly notices = new Notices(this.runner);
  readonly #input = keyInput(this.runner);
  readonly #sheet = new Sheet(this.#input);
  readonly opener = new Opener(this.runner, this.notices, this.#sheet);
  readonly #library = new Library(this.runner, this.#sheet);
  readonly #host: HTMLElement;
  readonly #screen = new Screen();
  readonly #screenText = new ScreenText();
  readonly #speaker = new Speaker();
  readonly #panel = new TouchPanel(this.runner);
  readonly #picker = make("input", { type: "file", multiple: "", hidden: "", "aria-label": "Files to open" });
  readonly #toolbar = new Toolbar(this.runner, {
    showCatalogue: () => showCatalogue(this.runner, this.#sheet),
    showMenu: () => showMenu(this.runner, this.#sheet),
    togglePanel: () => this.#panel.toggle(),
    toggleFullScreen: () => this.#toggleFullScreen(),
  });
  readonly #warnOfLoss = (event: Event): void => event.preventDefault();
  #pickerPurpose = "open";

  constructor(host: HTMLElement) {
    this.#host = host;
    const root = host.attachShadow({ mode: "open", delegatesFocus: true });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    const stage = make("div", { class: "stage" }, this.#input, this.#screen.element, this.notices.element);
    const bar = make("div", { class: "bar" }, this.#toolbar.element, this.#panel.tabs);
    const frame = make("div", { class: "frame" }, stage, bar, this.#panel.element);
    root.append(followShape(frame), frame, this.#screenText.element, this.#sheet.element, this.#picker);

    // After a click on a button the keys must still go to the machine.
    frame.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.#input.focus({ preventScroll: true });
    });
    for (const gesture of ["keydown", "pointerup", "focusin"]) {
      host.addEventListener(gesture, () => this.runner.use((player) => this.#speaker.wake(player)));
    }
    // A button that a key has pressed may vanish, and would take the focus with it.
    frame.addEventListener("click", ({ target }) => {
      const hasGone = target instanceof HTMLButtonElement && target.offsetParent === null;
      if (hasGone && !this.#sheet.element.open) this.#input.focus({ preventScroll: true });
    });
    // A key may come between a dialog's closing and the next frame.
    for (const input of ["keydown", "pointerdown"]) {
      frame.addEventListener(input, () => this.runner.use((player) => this.#noteDialogs(player)), { capture: true });
    }
    onDrop(host, (files) => this.#openChosen("open", files));
    this.#picker.addEventListener("change", () => {
      this.#openChosen(this.#pickerPurpose, [...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
  }

  poll(player: Player): void {
    this.#noteDialogs(player);
    const [first = "", second = ""] = this.#hasFocus ? readGamepads() : [];
    player.setGamepads(first, second);
    const request = player.takeRequest();
    if (request) answer(this.runner, request);
  }

  present(player: Player): void {
    this.#speaker.play(player);
    const pixels = player.pixelsIfChanged();
    if (pixels) this.#screen.draw(pixels);
    this.#screenText.follow(() => player.text(), this.#hasFocus);
  }

  showStatus(status: Status): void {
    this.#screen.setManner(status);
    this.notices.show(status);
    this.#toolbar.show(status);
    if (status.risk) addEventListener("beforeunload", this.#warnOfLoss);
    else removeEventListener("beforeunload", this.#warnOfLoss);
    this.#panel.follow(status);
    this.#library.follow(status.library);
  }

  showKeys(): void {
    this.#panel.setOwnKeys(this.#host.getAttribute("keys"));
  }

  crash(): void {
    this.notices.showFatal("The emulator has failed. Reload the page; what you have saved is kept.");
  }

  handle({ kind, text, bytes, row }: PageEvent): void {
    const handlers: Record<PageEvent["kind"], () => unknown> = {
      "choose-file": () => this.#chooseFiles(text),
      download: () => download(new File([bytes as BlobPart], text)),
      "read-clipboard": () => this.#useClipboard((clipboard) => this.#paste(clipboard)),
      "write-clipboard": () => this.#useClipboard((clipboard) => clipboard.writeText(text)),
      "toggle-full-screen": () => this.#toggleFullScreen(),
      "toggle-keyboard": () => this.#panel.toggleKeyboard(),
      "show-catalogue": () => showCatalogue(this.runner, this.#sheet),
      "show-my-files": () => showMyFiles(this.runner, this.#sheet),
      "open-draft": () => this.#openDraft({ id: text, text: new TextDecoder().decode(bytes) }),
      "show-slots": () => showSlots(this.runner, this.#sheet),
      "show-controls": () => showControls(this.runner, this.#sheet),
      "show-pokes": () => showPokes(this.runner, this.#sheet),
      "show-help": () => showHelp(this.runner, this.#sheet),
      "basic-error": () => {
        this.#host.dispatchEvent(new CustomEvent<BasicError>("basic-error", { detail: { report: text, row } }));
      },
    };
    handlers[kind]();
  }

  get #hasFocus(): boolean {
    return this.#host.shadowRoot?.activeElement != null;
  }

  /** The machine waits under a dialog, whether that is the element's or the page's. */
  #noteDialogs(player: Player): void {
    this.#library.noteClosing(player);
    const isBehindPage = document.querySelector("dialog:modal")?.contains(this.#host) === false;
    player.setDialogOpen(this.#sheet.element.open || isBehindPage);
  }

  #openDraft(detail: OpenDraft): void {
    const isLeftToMachine = this.#host.dispatchEvent(new CustomEvent("open-draft", { detail, cancelable: true }));
    if (isLeftToMachine) this.#openChosen("open", [new File([detail.text], "listing.bas")]);
  }

  #chooseFiles(purpose: string): void {
    this.#pickerPurpose = purpose;
    this.#picker.click();
  }

  #openChosen(purpose: string, files: File[]): void {
    // The opener has shown any error.
    this.opener.open(files, (player, paths) => player.open(purpose, paths)).catch(() => {});
    this.#input.focus({ preventScroll: true });
  }

  async #paste(clipboard: Clipboard): Promise<void> {
    const text = await clipboard.readText();
    this.runner.use((player) => player.paste(text));
  }

  async #useClipboard(action: (clipboard: Clipboard) => Promise<void>): Promise<void> {
    try {
      await action(navigator.clipboard);
    } catch {
      this.runner.use((player) =>
        player.showInfo("the browser keeps the clipboard from this page. Its own way to paste still works"),
      );
    }
  }

  async #toggleFullScreen(): Promise<void> {
    try {
      await (this.#host.matches(":fullscreen") ? document.exitFullscreen() : this.#host.requestFullscreen());
    } catch {
      this.runner.use((player) => player.showInfo("the browser does not allow full screen here"));
    }
  }
}
