// The service worker, which keeps the page's files so that it opens with no network.
//
// Each release has a cache of its own. A new one takes over as soon as it is fetched, so the next reload has it.
// A page that is still open, and its workers, go on getting the files of the release that they began with.
// The build fills in the list of files, and a digest that makes each build a new worker.

const [DIGEST, ...FILES] = "FILES".split(" ");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `kanju ${scope} `;
const OWN = PREFIX + DIGEST;
/** The cache that notes which release each page and worker has. A variable would not outlive this worker. */
const CLIENTS = `kanju-clients ${scope}`;
/** A client that cannot be seen may still be starting, so its note stays for so many milliseconds. */
const GRACE = 10 * 60_000;
/** These let the page's workers share memory. A static host does not send them. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const noteOf = (/** @type {string} */ client) => new URL(`client/${encodeURIComponent(client)}`, scope).href;

/**
 * @param {RequestInfo} note
 * @returns {Promise<{ release: string, time: number } | undefined>}
 */
async function readNote(note) {
  return (await caches.match(note, { cacheName: CLIENTS }))?.json();
}

/**
 * Notes a client's release, unless it has one.
 * @param {string} client
 * @param {string} release
 */
async function assign(client, release) {
  if (!(await readNote(noteOf(client)))) {
    await (await caches.open(CLIENTS)).put(noteOf(client), new Response(JSON.stringify({ release, time: Date.now() })));
  }
}

/**
 * The releases that were installed before this one, the oldest first.
 * @returns {Promise<string[]>}
 */
async function earlierReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  return names.slice(0, Math.max(0, names.indexOf(OWN)));
}

/** Removes the notes of the clients that are gone, and the earlier releases that no client has. */
async function tidy() {
  const notes = await caches.open(CLIENTS);
  const clients = await worker.clients.matchAll({ type: "all", includeUncontrolled: true });
  const used = new Set();
  for (const request of await notes.keys()) {
    const note = await readNote(request);
    if (note && (Date.now() - note.time < GRACE || clients.some(({ id }) => noteOf(id) === request.url))) {
      used.add(note.release);
    } else {
      await notes.delete(request);
    }
  }
  await Promise.all((await earlierReleases()).filter((name) => !used.has(name)).map((name) => caches.delete(name)));
}

async function install() {
  const requests = FILES.map((file) => new Request(file, { cache: "reload" }));
  await (await caches.open(OWN)).addAll(requests);
  await worker.skipWaiting();
}

async function activate() {
  const assignAll = async (/** @type {string} */ release) =>
    Promise.all((await worker.clients.matchAll({ type: "all" })).map(({ id }) => assign(id, release)));
  // The first worker that Kanju released kept no notes, so its clients have none.
  await assignAll((await earlierReleases()).at(-1) ?? OWN);
  await worker.clients.claim();
  await assignAll(OWN);
  await tidy();
}

/**
 * @param {FetchEvent} event
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function answer({ request, clientId, resultingClientId }, file) {
  const kept = async () => {
    const release = (request.mode !== "navigate" && clientId && (await readNote(noteOf(clientId)))?.release) || OWN;
    if (resultingClientId) {
      // With the storage full, the file is still to be had.
      await assign(resultingClientId, release).catch(() => {});
    }
    return caches.match(new URL(file, scope), { cacheName: release });
  };
  const response = (await kept().catch(() => undefined)) ?? (await fetch(request));
  if (response.type === "opaqueredirect") {
    return response;
  }
  // A new response also has no trace of the host's redirect, with which a browser would refuse it for a page.
  const headers = new Headers(response.headers);
  Object.entries(ISOLATION).forEach(([name, value]) => headers.set(name, value));
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  const file = url.startsWith(scope) && (url.slice(scope.length).split(/[?#]/)[0] || "index.html");
  // Any other page on the host is left alone.
  if (file && method === "GET" && (mode !== "navigate" || FILES.includes(file))) {
    event.respondWith(answer(event, file));
  }
});

// A page asks whether there is a later release than its own.
worker.addEventListener("message", (event) => {
  const client = /** @type {Client} */ (event.source);
  const reply = async () => {
    // A page hears of a new worker just before that is activated, and until then it may have no note.
    while (worker.registration.active?.state === "activating") {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    if (((await readNote(noteOf(client.id)))?.release ?? OWN) !== OWN) {
      client.postMessage("outdated");
    }
    await tidy();
  };
  event.waitUntil(reply());
});
