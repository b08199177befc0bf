// The worker that decodes one large file, so that the machine runs on meanwhile.

import { messageOf } from "../common/errors.ts";
import initialise, { decodeLargeFile } from "../generated/core.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Job {
  module: WebAssembly.Module;
  name: string;
  contents: Blob | Uint8Array;
}

/** A file that is no recording has no `bytes`. */
export interface Decoded {
  kind: "decoded";
  bytes: Uint8Array | undefined;
  isCompressed: boolean | undefined;
  warning: string | undefined;
}

export type Reply = Decoded | { kind: "progress" | "failed"; text: string };

function reply(message: Reply): void {
  postMessage(message);
}

function bytesOf(part: Blob | Uint8Array): Uint8Array {
  return part instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) : part;
}

addEventListener("message", async ({ data: { module, name, contents } }: MessageEvent<Job>) => {
  let shown = "";
  try {
    await initialise({ module_or_path: module });
    const recording = decodeLargeFile(name, {
      size: contents instanceof Blob ? contents.size : contents.length,
      read: (start, end) => bytesOf(contents.slice(start, end)),
      showProgress: (text) => {
        if (text !== shown) reply({ kind: "progress", text });
        shown = text;
      },
    });
    const { bytes, isCompressed, warning } = recording ?? {};
    reply({ kind: "decoded", bytes, isCompressed, warning });
  } catch (error) {
    const isCrash = error instanceof WebAssembly.RuntimeError;
    reply({ kind: "failed", text: isCrash ? `${name}: it is too large for this browser` : messageOf(error) });
  }
});
