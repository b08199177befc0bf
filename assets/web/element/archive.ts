// Fetching what the player wants from the online archive.

import type { PageRequest } from "../generated/core.js";
import type { Runner } from "./runner.ts";

const BASE_ADDRESS = "https://archive.org/cors/tspico-2068-tapes/";
const [UNREACHABLE, TIMED_OUT] = [0, 408];

/** Only the page's own markup can name another address, so no link can. */
export function archiveAddress(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="ts2068-archive"]')?.content || BASE_ADDRESS;
}

/** Stops as soon as there is more than `limit`. */
async function read({ body }: Response, limit: number): Promise<Uint8Array> {
  const [reader, bytes] = [body?.getReader(), new Uint8Array(limit + 1)];
  let size = 0;
  while (size <= limit) {
    const chunk = (await reader?.read())?.value?.subarray(0, bytes.length - size);
    if (!chunk) break;
    bytes.set(chunk, size);
    size += chunk.length;
  }
  await reader?.cancel();
  return bytes.subarray(0, size);
}

export async function answer(runner: Runner, { address, limit, milliseconds }: PageRequest): Promise<void> {
  const signal = AbortSignal.timeout(milliseconds);
  let [status, bytes]: [number, Uint8Array] = [UNREACHABLE, new Uint8Array()];
  try {
    // The player keeps its own copies, and decides when one is too old.
    const options = { signal, cache: "no-store", credentials: "omit", referrerPolicy: "no-referrer" } as const;
    const response = await fetch(address, options);
    if (response.ok) bytes = await read(response, limit);
    status = response.status;
  } catch {
    if (signal.aborted) status = TIMED_OUT;
  }
  runner.use((player) => player.receive(address, status, bytes));
}
