// The editor's text. Each draft goes to My files, and the last is also kept here, to be shown at once.

import type { Ts2068Element } from "../ts2068.d.ts";
import { attempt } from "./storage.ts";

const TEXT = "ts2068-draft";
/** The id in My files of the draft that has that text. It is missing until the text is there. */
const ID = "ts2068-draft-id";

/** This tab's own storage comes first, so that a reload shows this tab's text. */
const STORAGES = [(): Storage => sessionStorage, (): Storage => localStorage];

export class Drafts {
  /** The text that was last written, if any was. */
  readonly lastText: string | undefined;
  readonly #machine: Ts2068Element;
  /** The draft that the editor's text has been made from. Each write waits for the one before. */
  #id: Promise<string | undefined>;
  #text: string | undefined;
  /** The changes to a link's listing do not take the place of the user's own text in a new tab. */
  #isFromLink = false;

  constructor(machine: Ts2068Element) {
    this.#machine = machine;
    const stored = STORAGES.map((storage) => attempt(storage)).find((storage) => storage?.getItem(TEXT) != null);
    this.lastText = stored?.getItem(TEXT) ?? undefined;
    this.#id = Promise.resolve(stored?.getItem(ID) ?? undefined);
    this.#moveEditsOfLinks();
    if (this.lastText !== undefined && stored?.getItem(ID) === null) this.write(this.lastText);
  }

  /** Call this when the editor is given another text. One from a link is no draft until it is changed. */
  startFrom(draft?: { id: string; text: string }): void {
    this.#id = this.#id.then(() => draft?.id);
    this.#text = draft?.text;
    this.#isFromLink = draft === undefined;
    if (draft) this.#remember(draft.text, draft.id);
  }

  /** Tells whether the machine has taken the text. It warns by itself while the browser will not store that. */
  write(text: string): Promise<boolean> {
    this.#text = text;
    this.#remember(text);
    const written = this.#id.then((id) => this.#machine.storeDraft(text, id));
    this.#id = written.then(
      (draft) => {
        if (draft?.isStored && text === this.#text) this.#remember(text, draft.id);
        return draft?.id;
      },
      () => undefined,
    );
    return written.then(
      () => true,
      () => false,
    );
  }

  #remember(text: string, id?: string): void {
    for (const storage of this.#isFromLink ? STORAGES.slice(0, 1) : STORAGES) {
      attempt(() => {
        storage().removeItem(ID);
        storage().setItem(TEXT, text);
        if (id !== undefined) storage().setItem(ID, id);
      });
    }
  }

  /** An earlier release filed the changes to a link's listing under a key of their own. */
  async #moveEditsOfLinks(): Promise<void> {
    for (const [key, text] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
      if (!key.startsWith(`${TEXT}:`)) continue;
      const draft = await this.#machine.storeDraft(text).catch(() => undefined);
      if (draft?.isStored) localStorage.removeItem(key);
    }
  }
}
