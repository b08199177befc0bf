// Running a player in step with the display, and passing on what it gives.

import type { PageEvent, Player, Status } from "../generated/core.js";

export interface RunnerOutput {
  /** Called before each frame of the display. */
  poll(player: Player): void;
  /** Called after each frame of the display. */
  present(player: Player): void;
  handle(event: PageEvent): void;
  showStatus(status: Status): void;
  crash(): void;
}

export class Runner {
  readonly #output: RunnerOutput;
  #player: Player | undefined;
  /** Set while the machine runs. Aborting it stops the frames and removes the page's listeners. */
  #running: AbortController | undefined;

  constructor(output: RunnerOutput) {
    this.#output = output;
  }

  get hasPlayer(): boolean {
    return this.#player !== undefined;
  }

  attach(player: Player): void {
    this.#player = player;
  }

  /** Calls `action` if there is a player, and then passes on whatever that has caused. */
  use<Result>(action: (player: Player) => Result): Result | undefined {
    const player = this.#player;
    if (!player) return undefined;
    try {
      const result = action(player);
      for (const event of player.takeEvents()) this.#output.handle(event);
      const status = player.statusIfChanged();
      if (status) this.#output.showStatus(status);
      return result;
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) {
        this.#player = undefined;
        this.#output.crash();
      }
      throw error;
    }
  }

  /** Runs the frames that a tape needs to load, with no wait for the display. */
  async finishOpening(): Promise<void> {
    while (this.use((player) => player.isOpening())) {
      this.#advance();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  start(): void {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const store = (): void => this.use((player) => player.storeNow());
    const skip = (): void => this.use((player) => player.skipToNow());
    // A hidden page may be closed with no further event, above all on a phone.
    document.addEventListener("visibilitychange", () => (document.hidden ? store() : skip()), { signal });
    addEventListener("pagehide", store, { signal });
    signal.addEventListener("abort", store);
    const frame = (): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      if (!document.hidden) this.#runFrame();
    };
    skip();
    frame();
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  #advance(): void {
    this.use((player) => {
      this.#output.poll(player);
      player.advance();
    });
  }

  #runFrame(): void {
    this.#advance();
    this.use((player) => this.#output.present(player));
  }
}
