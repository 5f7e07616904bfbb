"""Data as one line of text, for the tab's memory: the states as JSON, and a byte a value."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pgm_core import Dataset
from site_plugins.workbench.model.network import States


def pack(data: Dataset) -> str:
    """The text for some data."""
    header = [*data.states.items()]
    codes = b"".join(bytes(data.packed(name)) for name in data.variables)
    return base64.b64encode(zlib.compress(json.dumps(header).encode() + b"\n" + codes, 3)).decode()


@lru_cache(maxsize=2)
def unpack(text: str) -> Dataset:
    """The reverse of `pack`."""
    header, _, codes = zlib.decompress(base64.b64decode(text)).partition(b"\n")
    states = dict(json.loads(header))
    size = len(codes) // len(states)
    columns = {name: codes[i * size : (i + 1) * size] for i, name in enumerate(states)}
    return decoded(columns, states, states)


def decoded(codes: Mapping[str, Sequence[int]], meanings: States, states: States) -> Dataset:
    """Data over `states`. A code is a place in a column's `meanings`, or past them for a gap."""
    columns = {
        name: [*map([*meanings[name], None].__getitem__, own)] for name, own in codes.items()
    }
    return Dataset(columns, {name: states[name] for name in codes}, missing=())
