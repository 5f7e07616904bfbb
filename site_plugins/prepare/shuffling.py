"""A byte shuffle, as in HDF5 and Blosc, which lets gzip make the interpreter 6% smaller.

Much of its data is tables of 16-bit and 32-bit numbers. These compress better with all their first
bytes together, then all their second bytes, and so on. `web/src/python/wasm.js` undoes it.
"""

import zlib

from site_plugins import assets

BLOCK = 1 << 14
# A shuffled block shares no strings with its neighbours, so it must gain enough alone.
_WORTHWHILE = 0.92


def shuffled(data: bytes) -> bytes:
    """An archive of the data, whose notes give each shuffled block's start and width of number."""
    result, blocks = bytearray(data), []
    for start in range(0, len(data) - BLOCK + 1, BLOCK):
        block = data[start : start + BLOCK]
        size, width = min((_size(_shuffle(block, width)), width) for width in (2, 4))
        if size < _WORTHWHILE * _size(block):
            result[start : start + BLOCK] = _shuffle(block, width)
            blocks.append((start, width))
    return assets.archive({"wasm": bytes(result)}, size=BLOCK, blocks=blocks)


def _shuffle(block: bytes, width: int) -> bytes:
    return b"".join(block[place::width] for place in range(width))


def _size(block: bytes) -> int:
    return len(zlib.compress(block, 4))
