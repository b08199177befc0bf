// Keeps one whole version of the site, for when the network is out of reach.
//
// The network comes first, so an update arrives with the next visit, and no running page is disturbed.

/** scripts/web defines these: a checksum of the site, and the names of its files with spaces between them. */
declare const VERSION: string;
declare const FILES: string;

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** Other sites on the same host have caches too, and so may another copy of this one. */
const CACHE_PREFIX = `ts2068 ${scope} `;
const CACHE = CACHE_PREFIX + VERSION;
const OWN_URLS = FILES.split(" ").map((name) => scope + name);

async function keepSite(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(OWN_URLS.map((url) => new Request(url, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function keptCopy(url: string): Promise<Response> {
  const kept = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  // A host may redirect index.html to its folder, and a browser refuses such a response for a page.
  return kept ? new Response(kept.body, kept) : Response.error();
}

self.addEventListener("install", (event) => event.waitUntil(keepSite()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/s, "").replace(/\/$/, "/index.html");
  if (OWN_URLS.includes(url)) event.respondWith(fetch(event.request).catch(() => keptCopy(url)));
});

export {};
