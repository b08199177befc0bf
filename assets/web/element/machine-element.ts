// The <ts-2068> element: its attributes and its API. ts2068.d.ts describes both.

import { messageOf } from "../common/errors.ts";
import { nameInUrl } from "../common/fetching.ts";
import { LAUNCH_ATTRIBUTES } from "../common/launch.ts";
import { type NamedBytes, Player } from "../generated/core.js";
import type { Draft, FileFormat, Launch, Mistake, Ts2068Element } from "../ts2068.d.ts";
import { loadCore } from "./core.ts";
import { View } from "./view.ts";

const ROWS = 24;
const DEFAULT_GAME = "abashi";
/** An hour. `wait` holds up the page until it is done. */
const MOST_FRAMES = 216_000;

function toFile({ bytes, name }: NamedBytes): File {
  return new File([bytes as BlobPart], name);
}

function whole(what: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${what} must be a whole number from 0 to ${most}, but is ${value}`);
}

export class MachineElement extends HTMLElement implements Ts2068Element {
  static readonly observedAttributes = ["src", "start", "keys", "paused", "cartridge", ...LAUNCH_ATTRIBUTES];

  readonly #view = new View(this);
  #loading: Promise<void> | undefined;
  /** Counts the loads, so that one can tell that a later one has replaced it. */
  #loads = 0;
  #isLoading = true;

  get ready(): Promise<void> {
    return this.#loading ?? this.#startLoading();
  }

  connectedCallback(): void {
    if (this.#loading === undefined) this.#startLoading();
    else if (!this.#isLoading) this.#view.runner.start();
    if (this.autofocus) this.focus({ preventScroll: true });
  }

  disconnectedCallback(): void {
    this.#view.runner.stop();
  }

  attributeChangedCallback(name: string): void {
    if (name === "keys") this.#view.showKeys();
    else if (name === "paused") this.#view.runner.use((player) => player.setPaused(this.#isPaused));
    else if (this.#loading !== undefined) this.#startLoading();
  }

  text(): string[] {
    return this.#view.runner.use((player) => player.text()) ?? Array<string>(ROWS).fill("");
  }

  type(text: string): Promise<void> {
    return this.#whenReady((player) => player.typeText(`${text}`));
  }

  wait(frames: number): Promise<void> {
    return this.#whenReady((player) => player.wait(whole("the number of frames", frames, MOST_FRAMES)));
  }

  peek(address: number, count = 1): Promise<Uint8Array> {
    return this.#whenReady((player) =>
      player.peek(whole("an address", address, 0xffff), whole("the count", count, 0x10000)),
    );
  }

  poke(address: number, ...bytes: number[]): Promise<void> {
    return this.#whenReady((player) => {
      const values = Uint8Array.from(bytes, (byte) => whole("a byte", byte, 0xff));
      player.poke(whole("an address", address, 0xffff), values);
    });
  }

  async open(...files: File[]): Promise<void> {
    await this.#whenReady(() => {});
    await this.#view.opener.open(files, (player, paths) =>
      this.#isPaused ? player.present(paths[0] ?? "", true) : player.open("open", paths),
    );
  }

  check(listing: string): Promise<Mistake[]> {
    return this.#whenReady((player) => player.check(`${listing}`).map(({ row, cause }) => ({ row, cause })));
  }

  export(format: FileFormat): Promise<File> {
    return this.#whenReady((player) => toFile(player.export(`${format}`)));
  }

  async source(): Promise<File | undefined> {
    const source = await this.#whenReady((player) => player.source());
    return source && toFile(source);
  }

  async launch(): Promise<Launch | undefined> {
    const launch = await this.#whenReady((player) => player.launch());
    if (!launch) return undefined;
    const { file, cartridge, attributes } = launch;
    return {
      file: toFile(file),
      cartridge: cartridge && toFile(cartridge),
      attributes: Object.fromEntries(new URLSearchParams(attributes)),
    };
  }

  async storeDraft(text: string, earlier?: string): Promise<Draft | undefined> {
    const draft = await this.#whenReady((player) => player.storeDraft(`${text}`, earlier));
    return draft && { id: draft.id, isStored: draft.isStored };
  }

  get #isPaused(): boolean {
    return this.hasAttribute("paused");
  }

  /** Once the element is ready, `action` has been done by the time this returns. */
  async #whenReady<Result>(action: (player: Player) => Result): Promise<Result> {
    while (this.#isLoading) await this.ready.catch(() => {});
    if (!this.#view.runner.hasPlayer) throw new Error("the emulator is not running");
    return this.#view.runner.use(action) as Result;
  }

  #startLoading(): Promise<void> {
    const load = ++this.#loads;
    this.#isLoading = true;
    this.#loading = this.#load(load).finally(() => {
      if (load !== this.#loads) return;
      this.#isLoading = false;
      if (this.isConnected) this.#view.runner.start();
    });
    // The error is on the screen, so a page need not wait for `ready`.
    this.#loading.catch(() => {});
    return this.#loading;
  }

  async #load(load: number): Promise<void> {
    await loadCore().catch((error: unknown) => {
      this.#view.notices.showFatal(`The emulator cannot start. ${messageOf(error)}`);
      throw error;
    });
    if (load !== this.#loads) return this.ready;
    const { runner, opener } = this.#view;
    const [url, start] = [this.getAttribute("src"), this.getAttribute("start")?.toLowerCase()];
    // With nothing chosen, the player starts its own game, and offers the last run of any program.
    const startsItself = !runner.hasPlayer && !url && !start && !this.#isPaused;
    if (!runner.hasPlayer) runner.attach(new Player(/^(Mac|iP)/.test(navigator.platform), !startsItself));
    if (startsItself) return runner.finishOpening();
    const remote = url ? [{ url, name: this.getAttribute("name") ?? nameInUrl(url) }] : [];
    const cartridge = this.getAttribute("cartridge");
    if (cartridge) remote.push({ url: cartridge, name: "inserted.dck" });
    return opener.open(remote, (player, paths) => {
      const [path, inserted] = url ? paths : [undefined, ...paths];
      if (path === undefined && start === "basic") player.presentPrompt(this.#isPaused, this, inserted);
      else player.present(path ?? (start || DEFAULT_GAME), this.#isPaused, this, inserted);
    });
  }
}
