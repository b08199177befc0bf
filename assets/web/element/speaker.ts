// Playing the player's samples, each batch starting at the very sample where the last one ends.

import type { Player } from "../generated/core.js";

/** How much sound is kept queued, in seconds. It covers a few late frames of the display. */
const QUEUE_TIME = 0.07;
/** After a stall the machine makes up frames, and the sound of those past this excess is dropped. */
const MOST_EXCESS = 2;
/** The player gives the left and the right in turn. */
const CHANNELS = 2;

declare global {
  interface Navigator {
    audioSession?: { type: string };
  }
}

/** Browsers limit the number of contexts, so the machines in a page share one. */
let context: AudioContext | undefined;

export class Speaker {
  #isAwake = false;
  /** Where the queue ends, in samples of the context's clock. */
  #queueEnd = 0;

  /** Call this during a user's gesture, which is when a browser allows sound to start. */
  wake(player: Player): void {
    if (navigator.userActivation?.hasBeenActive === false) return;
    // Without this, an iPhone's silent switch mutes the page.
    if (!context && navigator.audioSession) navigator.audioSession.type = "playback";
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
    if (!this.#isAwake) player.startSound(context.sampleRate);
    this.#isAwake = true;
  }

  play(player: Player): void {
    if (!context) return;
    const rate = context.sampleRate;
    const [now, wanted] = [Math.round(context.currentTime * rate), Math.round(QUEUE_TIME * rate)];
    const end = this.#queueEnd > now ? this.#queueEnd : now + wanted;
    const excess = (end - now) / wanted - 1;
    const samples = player.takeSamples(excess);
    if (samples.length === 0 || excess > MOST_EXCESS || context.state !== "running") return;
    const length = samples.length / CHANNELS;
    this.#queueEnd = end + length;
    if (samples.every((sample) => sample === 0)) return;
    const buffer = new AudioBuffer({ length, numberOfChannels: CHANNELS, sampleRate: rate });
    for (let channel = 0; channel < CHANNELS; channel++) {
      buffer.getChannelData(channel).set(samples.filter((_, index) => index % CHANNELS === channel));
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(end / rate);
  }
}
