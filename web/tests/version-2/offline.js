// The service worker that keeps the page's files, so that it opens with no network.
// The build fills in the list, and a digest that makes each build a new worker.

const [DIGEST, ...FILES] = "FILES".split(" ");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `kanju ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(PREFIX + DIGEST).then((cache) => cache.addAll(requests)));
});

// A new build takes over only once the old one's pages are closed, so no page mixes the two.
worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== PREFIX + DIGEST;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

worker.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: PREFIX + DIGEST, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
