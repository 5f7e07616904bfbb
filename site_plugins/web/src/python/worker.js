// Runs Python off the page's thread. It knows nothing of widgets: it passes JSON both ways.

import { describe } from "../bytes.js";
import { speak } from "../words.js";
import {
  fetchBundle,
  fetchFrom,
  importPyodide,
  importScript,
  nearlyDone,
  readBundle,
  receive,
} from "./downloads.js";
import { avoidWasmGc, load, supplyWasm } from "./pyodide-internals.js";
import { keepSnapshot, kept, memoryIn } from "./snapshot.js";
import { unshuffled } from "./wasm.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {import("./downloads.js").Bundle} Bundle */
/**
 * @typedef {object} Settings They come as the worker's name.
 * @property {import("./snapshot.js").Runtime} runtime
 * @property {import("../words.js").Language} language
 * @property {string | null} folder The asset folder, or null if the page has to hand assets over.
 * @property {string[]} prefetch The bundles that the first requests will need.
 * @property {boolean} afresh Whether to leave any snapshot aside, and replace it.
 * @property {boolean} isDownloaded Whether the files are probably in the browser's cache.
 */

/** @type {Set<string>} */
const installed = new Set();
const python = start(JSON.parse(self.name));
python.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: describe(error) }),
);

/**
 * @param {any} FS
 * @param {Bundle} bundle
 */
function unpack(FS, { data, files }) {
  let offset = 0;
  let made = "";
  for (const [path, size] of files) {
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) FS.mkdirTree(parent);
    made = parent;
    FS.writeFile(path, data.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/** @param {string} name */
async function install(name) {
  if (installed.has(name)) return;
  const bundle = await fetchBundle(name);
  await Promise.all((bundle.notes.needs ?? []).map(install));
  const { pyodide, session } = await python;
  for (const [module, { source, file }] of Object.entries(bundle.notes.scripts ?? {})) {
    pyodide.registerJsModule(module, { ...(await importScript(source, file)) });
  }
  if (installed.has(name)) return;
  unpack(pyodide.FS, bundle);
  session.installed(name, JSON.stringify(bundle.notes));
  installed.add(name);
}

/**
 * Each download starts as the one before it ends, so Python sets itself up while the rest arrives.
 * @param {Settings} settings
 * @returns {Promise<{pyodide: Pyodide, session: any}>}
 */
async function start({ runtime, language, folder, prefetch, afresh, isDownloaded }) {
  fetchFrom(folder);
  speak(language);
  if (!runtime.usesWasmGc) avoidWasmGc();
  const script = importPyodide(runtime);
  const usesSnapshot = folder && !afresh;
  const [keptWasm, keptMemory] = usesSnapshot
    ? await Promise.all([kept(runtime, "wasm"), kept(runtime, "memory")])
    : [];
  if (keptWasm || keptMemory) postMessage({ restoring: true });
  const wasm = keptWasm ? undefined : readBundle(runtime.wasm).then(unshuffled);
  const compiling = wasm
    ? wasm.then(WebAssembly.compile)
    : WebAssembly.compileStreaming(/** @type {Response} */ (keptWasm));
  const broken = supplyWasm(compiling);

  const [stdlibName, ...ownNames] = runtime.bundles;
  const after = keptWasm || isDownloaded ? async () => {} : nearlyDone;
  const stdlib = after(runtime.wasm, compiling).then(() => fetchBundle(stdlibName));
  const own = after(stdlibName, stdlib).then(() => {
    const fetching = Promise.all(ownNames.map(fetchBundle));
    for (const name of prefetch) fetchBundle(name);
    return fetching;
  });
  const loading = Promise.all([script, keptMemory && memoryIn(keptMemory)]).then(([glue, memory]) =>
    load(glue, memory, async (FS) => {
      FS.mkdirTree("/course");
      unpack(FS, await stdlib);
    }),
  );
  const [pyodide, , first] = await Promise.race([Promise.all([loading, stdlib, own]), broken]);
  for (const bundle of first) unpack(pyodide.FS, bundle);

  const session = pyodide.pyimport("site_plugins.runtime.session");
  if (folder && !keptMemory) keepSnapshot(runtime, pyodide, wasm);
  session.start();
  for (const { name, notes } of first) {
    session.installed(name, JSON.stringify(notes));
    installed.add(name);
  }
  return { pyodide, session };
}

/** @param {{id: number, request: string, needs: string[]}} message */
async function answer({ id, request, needs }) {
  try {
    await Promise.all(needs.map(install));
  } catch (error) {
    const sentence = `${describe(error).replace(/^./, (first) => first.toUpperCase())}.`;
    return postMessage({ id, reply: JSON.stringify({ error: sentence }) });
  }
  const { session } = await python;
  postMessage({ running: id });
  const reply = session.answer(request);
  if (!reply.startsWith('{"missing"')) return postMessage({ id, reply });
  postMessage({ running: 0 });
  return answer({ id, request, needs: JSON.parse(reply).missing });
}

self.onmessage = ({ data }) => {
  if (data.asset) return receive(data);
  // What escapes Python's own handlers, such as running out of memory, is fatal to it.
  python.then(
    () => answer(data).catch((error) => postMessage({ crashed: describe(error) })),
    () => {},
  );
};
