// Python as it is just after starting, kept on the device so that later visits skip the start:
// its memory, and its wasm already inflated. The memory is copied before any request, so it holds
// nothing of the reader's. Wherever storage fails, Python starts in the ordinary way.

import { copyMemory } from "./pyodide-internals.js";

/** @typedef {import("../site.js").Runtime & {usesWasmGc: boolean}} Runtime */

const CACHE = "pgm-snapshots";
// Every course and build on this origin would otherwise leave one.
const KEPT = 2;
const SAVE_AFTER_MILLISECONDS = 1000;
// Most of the memory is zeros, so only the blocks that are not are stored.
const BLOCK = 1 << 16;

/**
 * @param {Runtime} runtime
 * @param {"memory" | "wasm"} part
 */
function keyOf({ worker, script, wasm, bundles, usesWasmGc }, part) {
  return `/pgm-snapshot/${[worker, script, wasm, ...bundles, usesWasmGc].join("+")}/${part}`;
}

/**
 * @param {Runtime} runtime
 * @param {"memory" | "wasm"} part
 */
export async function kept(runtime, part) {
  try {
    return await caches.match(keyOf(runtime, part), { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

/** @param {Response} response */
export async function memoryIn(response) {
  const { size, blocks } = JSON.parse(response.headers.get("Layout") ?? "");
  const stored = new Uint8Array(await response.arrayBuffer());
  const memory = new Uint8Array(size);
  for (const [index, block] of blocks.entries()) {
    memory.set(stored.subarray(index * BLOCK, (index + 1) * BLOCK), block * BLOCK);
  }
  return memory;
}

/** @param {Uint8Array<ArrayBuffer>} memory */
function withoutZeros(memory) {
  const parts = [];
  const blocks = [];
  for (let start = 0; start < memory.length; start += BLOCK) {
    const part = memory.subarray(start, start + BLOCK);
    if (new Uint32Array(part.buffer, start, part.length / 4).some((word) => word !== 0)) {
      parts.push(part);
      blocks.push(start / BLOCK);
    }
  }
  const headers = { Layout: JSON.stringify({ size: memory.length, blocks }) };
  return new Response(new Blob(parts), { headers });
}

/**
 * @param {Runtime} runtime
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Promise<Uint8Array<ArrayBuffer>> | undefined} wasm Nothing, if it is kept already.
 */
export async function keepSnapshot(runtime, pyodide, wasm) {
  try {
    if (!self.caches) return;
    const memory = copyMemory(pyodide);
    await new Promise((resolve) => setTimeout(resolve, SAVE_AFTER_MILLISECONDS));
    const cache = await caches.open(CACHE);
    const headers = { "Content-Type": "application/wasm" };
    if (wasm) await cache.put(keyOf(runtime, "wasm"), new Response(await wasm, { headers }));
    await cache.put(keyOf(runtime, "memory"), withoutZeros(memory));
    for (const old of (await cache.keys()).slice(0, -2 * KEPT)) await cache.delete(old);
  } catch {
    // The device is full, or keeps nothing.
  }
}
