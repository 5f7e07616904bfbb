// The course's cache. Every key names its file's contents, so builds cannot overwrite each other,
// and nothing goes in that is not what the build wrote.

/**
 * @typedef {object} Build
 * @property {string} id What its pages say of themselves.
 * @property {string} version Changes when any file does.
 * @property {Record<string, [fingerprint: string, size: number]>} files
 * @property {Record<string, string>} optional The large attachments, with the names that readers see.
 */

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const scope = worker.registration.scope;

// Cache names are shared by the whole origin, which may hold other courses.
const cacheName = `pgm-course:${new URL(scope).pathname}`;
const COMPLETE = `${scope}?complete`;

/**
 * Whether a file's name holds a hash of its contents.
 * @param {string} path
 */
export const isHashed = (path) =>
  /^(pgm\/[^/]*\.[0-9a-f]{12}|assets\/.*\.[0-9a-f]{8}\.min)\.\w+$/.test(path);

/** @param {string} path */
export const urlOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");

/**
 * @param {string} path
 * @param {Build} build
 */
export const keyOf = (path, build = BUILD) =>
  isHashed(path) ? urlOf(path) : `${urlOf(path)}?${build.files[path]?.[0]}`;

/** @param {string} key */
export const read = (key) => caches.match(key, { cacheName }).catch(() => undefined);

export async function storedKeys() {
  const requests = await (await caches.open(cacheName)).keys();
  return new Set(requests.map(({ url }) => url).filter((url) => url !== COMPLETE));
}

/** @returns {Promise<Build | undefined>} The last build to have been saved whole. */
export async function completeBuild() {
  return (await read(COMPLETE))?.json();
}

export async function markComplete() {
  await (await caches.open(cacheName)).put(COMPLETE, new Response(JSON.stringify(BUILD)));
}

/** @param {string[]} keys */
export async function discard(keys) {
  const cache = await caches.open(cacheName);
  await Promise.all(keys.map((key) => cache.delete(key)));
}

/**
 * @param {string} path
 * @param {ArrayBuffer} bytes
 */
async function isGenuine(path, bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex.startsWith(BUILD.files[path][0])) return true;
  // Some hosts add a script of their own to every page.
  const page = path.endsWith(".html") ? new TextDecoder().decode(bytes) : "";
  return page.includes(BUILD.id) && page.includes("</html>");
}

/**
 * Keep a file of this build, and say whether the response really was that file.
 * @param {string} path
 * @param {Response} response
 */
export async function keep(path, response) {
  const bytes = await response.arrayBuffer();
  if (!response.ok || !(await isGenuine(path, bytes))) return false;
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  await (await caches.open(cacheName)).put(keyOf(path), new Response(bytes, { headers }));
  return true;
}
