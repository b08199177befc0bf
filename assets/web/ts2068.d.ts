/** The types of the `<ts-2068>` element, which `ts2068.js` defines. */

/** Something wrong in a listing. Rows are counted from 1. */
export interface Mistake {
  row: number;
  cause: string;
}

/** The `detail` of a `basic-error` event. */
export interface BasicError {
  /** The report as it is on the screen, such as `2 Variable not found, 10:1`. */
  report: string;
  /** The row of the listing at which BASIC stopped, if the program came from a listing. */
  row: number | undefined;
}

/** All that starts a program on another element. */
export interface Launch {
  file: File;
  /** A cartridge that is in the slot beside the program. */
  cartridge: File | undefined;
  /** Those of `program`, `machine`, `spectrum`, `kempston` and `rom` that the program needs. */
  attributes: Record<string, string>;
}

/** A listing in My files. */
export interface Draft {
  id: string;
  /** False while the browser will not take it. */
  isStored: boolean;
}

/** The `detail` of an `open-draft` event. Unless the event is cancelled, the machine runs the text. */
export interface OpenDraft {
  id: string;
  text: string;
}

export type FileFormat = "tap" | "tzx" | "wav" | "szx" | "z80" | "png" | "scr";

export interface Ts2068Element extends HTMLElement {
  /** Resolves once the program that `src` or `start` names is running, and rejects if it cannot be opened. */
  readonly ready: Promise<void>;
  /** The screen's 24 rows, without the spaces at their ends. */
  text(): string[];
  /** Types as the script command does. `\n` is ENTER. */
  type(text: string): Promise<void>;
  /** Runs so many frames at once. There are 60 in a second. */
  wait(frames: number): Promise<void>;
  peek(address: number, count?: number): Promise<Uint8Array>;
  poke(address: number, ...bytes: number[]): Promise<void>;
  /** Opens a file as if the user had dropped it on the element. A ROM may come as two. */
  open(...files: File[]): Promise<void>;
  /** Finds the mistakes in a BASIC listing, and leaves the machine as it is. */
  check(listing: string): Promise<Mistake[]>;
  /** The tape, a snapshot or a screenshot. */
  export(format: FileFormat): Promise<File>;
  /** The file from which the program was started, unless the user has changed the program since. */
  source(): Promise<File | undefined>;
  /** The running program and nothing else, from its start. There is none if only a snapshot could hold it. */
  launch(): Promise<Launch | undefined>;
  /** Keeps a listing in My files. `earlier` is the id of the draft that it was made from. An empty one is not kept. */
  storeDraft(text: string, earlier?: string): Promise<Draft | undefined>;
}

declare global {
  interface HTMLElementTagNameMap {
    "ts-2068": Ts2068Element;
  }
  interface HTMLElementEventMap {
    "basic-error": CustomEvent<BasicError>;
    "open-draft": CustomEvent<OpenDraft>;
  }
}
