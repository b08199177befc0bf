// Asking the browser to keep the site, and what the user stores in it.

/** A browser may refuse, and the page works all the same. */
export function keepForOffline(): void {
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** Firefox puts the question to the user, so it waits until they have begun to play. */
export function keepStorageOncePlayed(): void {
  const asked = new AbortController();
  const ask = (): void => {
    asked.abort();
    navigator.storage?.persist?.().catch(() => {});
  };
  for (const gesture of ["keyup", "pointerup"]) addEventListener(gesture, ask, { signal: asked.signal });
}
