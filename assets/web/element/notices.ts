// The line under the picture, which has the messages, or else the program's name.

import { button, make } from "../common/dom.ts";
import type { ButtonCommand, Player, ShownMessage, Status } from "../generated/core.js";
import { icon } from "./icons.ts";
import { picture } from "./picture.ts";
import type { Runner } from "./runner.ts";

/** One message with its buttons. It stays in the page while empty, so that screen readers announce its text. */
class Notice {
  readonly element: HTMLElement;
  readonly #text: HTMLElement;

  constructor(kind: string, role: string, ...buttons: HTMLElement[]) {
    this.#text = make("p", { role });
    this.element = make("div", { class: `notice ${kind}` }, this.#text, ...buttons);
  }

  show(text = ""): void {
    if (text !== this.#text.textContent) this.#text.textContent = text;
  }
}

/** One of the player's messages, with a button for any remedy. */
class MessageNotice extends Notice {
  readonly #remedy: HTMLElement;

  constructor(kind: "info" | "error", runner: Runner, ...buttons: HTMLElement[]) {
    const remedy = button("", () => runner.use((player) => player.mend(kind === "error")), { class: "remedy" });
    remedy.hidden = true;
    super(kind, kind === "error" ? "alert" : "status", remedy, ...buttons);
    this.#remedy = remedy;
  }

  showMessage(message: ShownMessage | undefined): void {
    this.show(message?.text);
    this.#remedy.hidden = !message?.remedy;
    this.#remedy.textContent = message?.remedy ?? "";
  }
}

export class Notices {
  readonly element: HTMLElement;
  readonly #caption = make("span", { class: "caption" });
  readonly #activity = make("b");
  readonly #restart: HTMLElement;
  readonly #fatal = new Notice("error", "alert");
  readonly #info: MessageNotice;
  readonly #progress = new Notice(
    "progress",
    "status",
    button("Cancel", () => this.#cancel()),
  );
  readonly #error: MessageNotice;
  readonly #risk: Notice;
  readonly #offer: Notice;
  readonly #runner: Runner;
  readonly #thumbnail = make("div", { class: "thumbnail" });
  #pictured: string | undefined;
  #cancel = (): void => {};

  constructor(runner: Runner) {
    this.#runner = runner;
    const act = (label: string, action: ButtonCommand): HTMLElement =>
      button(label, () => runner.use((player) => player.act(action)));
    const rescue = button("Download", () => runner.use((player) => player.downloadUnstored()));
    const dismiss = (action: (player: Player) => void): HTMLElement =>
      button(icon("close"), () => runner.use(action), { "aria-label": "Dismiss", class: "dismiss" });
    this.#error = new MessageNotice(
      "error",
      runner,
      dismiss((player) => player.act("dismiss-error")),
    );
    this.#info = new MessageNotice(
      "info",
      runner,
      dismiss((player) => player.act("dismiss-info")),
    );
    this.#risk = new Notice(
      "error",
      "alert",
      rescue,
      dismiss((player) => player.dismissRisk()),
    );
    this.#offer = new Notice("offer", "status", act("Resume", "accept-offer"), act("No", "decline-offer"));
    this.#offer.element.prepend(this.#thumbnail);
    const all = [this.#fatal, this.#risk, this.#error, this.#progress, this.#offer, this.#info];
    this.#restart = act("Start again", "restart");
    this.#restart.hidden = true;
    const idle = make("div", { class: "idle" }, this.#caption, this.#activity, this.#restart);
    this.element = make("div", { class: "notices" }, ...all.map((notice) => notice.element), idle);
  }

  show({ risk, error, offer, offeredRun, isOfferAside, info, activity, caption, hasEnded }: Status): void {
    this.#risk.show(risk);
    this.#error.showMessage(error);
    this.#offer.show(isOfferAside ? undefined : offer);
    this.#showPicture(offeredRun);
    this.#info.showMessage(info);
    this.#restart.hidden = !hasEnded;
    this.#caption.textContent = caption;
    this.#activity.textContent = activity ?? "";
  }

  #showPicture(run: string | undefined): void {
    if (run === this.#pictured) return;
    this.#pictured = run;
    const png = run && this.#runner.use((player) => player.pictureIn(run));
    this.#thumbnail.replaceChildren(...(png ? [picture(png, "")] : []));
  }

  showProgress(text: string, cancel: () => void): void {
    this.#progress.show(text);
    this.#cancel = cancel;
  }

  endProgress(): void {
    this.#progress.show();
  }

  /** For when there is no player to hold the message. */
  showFatal(text: string): void {
    this.#fatal.show(text);
  }
}
