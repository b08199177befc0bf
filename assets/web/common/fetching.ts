// Fetching a file, with errors that say what went wrong.

/** The last part of a URL's path, as the name of its file. */
export function nameInUrl(url: string): string {
  const last = /^(data|blob):/i.test(url) ? "" : url.replace(/[?#].*/s, "").replace(/.*\//s, "");
  try {
    return decodeURIComponent(last) || "file";
  } catch {
    return last;
  }
}

export async function fetchFile(url: string, name: string, signal: AbortSignal | null = null): Promise<File> {
  const unreachable = (): never => {
    signal?.throwIfAborted();
    throw new Error(`${name}: cannot fetch it. The site is out of reach, or does not let other sites read its files`);
  };
  const response = await fetch(url, { signal, referrerPolicy: "same-origin" }).catch(unreachable);
  if (!response.ok) throw new Error(`${name}: cannot fetch it. The server answered with error ${response.status}`);
  // Chromium aborts about one `blob()` in 200 just after a navigation.
  return new File([await response.arrayBuffer().catch(unreachable)], name);
}
