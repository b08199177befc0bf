// Getting a file's bytes into the player: fetching, reading and decoding, any of which can be cancelled.

import { messageOf } from "../common/errors.ts";
import { fetchFile } from "../common/fetching.ts";
import { holdsCompressedRecording, type Player } from "../generated/core.js";
import workerSource from "../generated/worker.txt";
import { loadCore } from "./core.ts";
import type { Notices } from "./notices.ts";
import type { Runner } from "./runner.ts";
import type { Sheet } from "./sheet.ts";
import { decodeToWav } from "./sound-decoder.ts";
import type { Decoded, Job, Reply } from "./worker.ts";

/** No file up to this size takes long to decode. */
const LARGEST_QUICK_FILE = 256 * 1024;

export interface RemoteFile {
  url: string;
  name: string;
}

interface ReadFile {
  name: string;
  bytes: Uint8Array;
  warning?: string | undefined;
}

/** Starts the files that the player now holds. */
type Start = (player: Player, paths: string[]) => void;

export class Opener {
  readonly #runner: Runner;
  readonly #notices: Notices;
  readonly #sheet: Sheet;
  #current = new AbortController();

  constructor(runner: Runner, notices: Notices, sheet: Sheet) {
    this.#runner = runner;
    this.#notices = notices;
    this.#sheet = sheet;
  }

  /** Shows any error, and also rejects with it. An opening that is still under way is cancelled. */
  async open(sources: (File | RemoteFile)[], start: Start): Promise<void> {
    this.#current.abort();
    this.#current = new AbortController();
    const files = await this.#readAll(sources, this.#current);
    // An open dialog, such as the catalogue, is about the program that is being replaced.
    this.#sheet.close();
    this.#runner.use((player) => {
      start(
        player,
        files.map(({ name, bytes }) => player.addFile(name, bytes)),
      );
    });
    await this.#runner.finishOpening();
    const error = this.#runner.use((player) => player.error());
    if (error) throw new Error(error);
    for (const { warning } of files) if (warning) this.#runner.use((player) => player.showInfo(warning));
  }

  async #readAll(sources: (File | RemoteFile)[], job: AbortController): Promise<ReadFile[]> {
    const showProgress = (text: string): void => this.#notices.showProgress(text, () => job.abort());
    const files: ReadFile[] = [];
    try {
      for (const source of sources) {
        if ("url" in source) showProgress(`Fetching ${source.name}`);
        const file = "url" in source ? await fetchFile(source.url, source.name, job.signal) : source;
        files.push(await read(file, job.signal, showProgress));
        job.signal.throwIfAborted();
      }
      return files;
    } catch (error) {
      if (!job.signal.aborted) this.#runner.use((player) => player.showError(messageOf(error)));
      throw error;
    } finally {
      if (job === this.#current) this.#notices.endProgress();
    }
  }
}

async function read(file: File, signal: AbortSignal, showProgress: (text: string) => void): Promise<ReadFile> {
  const { name } = file;
  const module = await loadCore();
  if (file.size <= LARGEST_QUICK_FILE) {
    const bytes = await bytesOf(file);
    if (!holdsCompressedRecording(bytes)) return { name, bytes };
  }
  signal.throwIfAborted();
  showProgress(`Reading ${name}`);
  // In a page that is opened from disk, Safari lets no worker read a Blob.
  const contents = location.protocol === "file:" ? await bytesOf(file) : file;
  const { bytes, isCompressed, warning } = await decodeInWorker({ module, name, contents }, signal, showProgress);
  if (!bytes || !isCompressed) return { name, bytes: bytes ?? (await bytesOf(file)), warning };
  const tape = await read(await decodeToWav(name, bytes, signal), signal, showProgress);
  return { ...tape, warning: tape.warning ?? warning };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: the browser cannot read it. It may be a folder`);
  });
  return new Uint8Array(bytes);
}

function decodeInWorker(job: Job, signal: AbortSignal, showProgress: (text: string) => void): Promise<Decoded> {
  const { name } = job;
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(url);
  return new Promise<Decoded>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = () => reject(new Error(`${name}: this page does not allow the worker that reads large files`));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "decoded") resolve(data);
      else if (data.kind === "failed") reject(new Error(data.text));
      else showProgress(data.text);
    };
    worker.postMessage(job);
  }).finally(() => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
}
