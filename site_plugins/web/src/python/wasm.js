// The interpreter's WebAssembly, from the archive that `prepare/shuffling.py` writes.

/** @param {import("./downloads.js").Bundle} bundle Its data is put back in order in place. */
export function unshuffled({ data, notes: { size, blocks } }) {
  for (const [start, width] of blocks) {
    const block = data.slice(start, start + size);
    let from = 0;
    for (let place = 0; place < width; place++) {
      for (let to = start + place; to < start + size; to += width) data[to] = block[from++];
    }
  }
  return data;
}
