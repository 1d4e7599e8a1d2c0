/**
 * The service worker. It keeps one version of the site and answers from it alone. A newer version
 * waits until every tab of the old one is closed, so scripts and wasm of two versions never meet.
 */

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const FILES: string[];

// Several copies of the site may share an origin, under different paths.
const prefix = `texeltrace ${self.registration.scope} `;
const cacheName = prefix + VERSION;
const urls = new Set(FILES.map((file) => new URL(file, self.registration.scope).href));

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([...urls].map((url) => new Request(url, { cache: "no-cache" })));
  // A host in the middle of an upload could still serve the older page.
  const page = await cache.match(self.registration.scope);
  const markup = await page?.text();
  if (!markup?.includes(VERSION)) throw new Error("The site is being updated.");
}

async function activate(): Promise<void> {
  const names = await caches.keys();
  const stale = names.filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(url: string, request: Request): Promise<Response> {
  const kept = await caches.match(url, { cacheName });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET" || !urls.has(url)) return;
  event.respondWith(answer(url, event.request));
});

export {};
