"""The files that the browser's loader fetches: compressed, and named after their contents.

Each is published twice: `NAME.bin`, and the same bytes as base64 in the classic script
`NAME.bin.js`, which is the only kind of file that a page on disk or in a sandbox may load.
The suffix is not `.gz`, which some servers would inflate on the way.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

FOLDER = "pgm"
LIBRARY = "/lib/python3.14"
SITE_PACKAGES = f"{LIBRARY}/site-packages"
# The worker's scripts come packed. A host with a strict Content Security Policy needs these copies.
UNPACKED_SCRIPTS = ("pyodide.js", "temml.js")


class Asset(NamedTuple):
    """A file for the site's `pgm/` folder."""

    name: str
    data: bytes

    def write(self, folder: Path) -> None:
        """Write the file, and its script if it has one."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.name).write_bytes(self.data)
        if self.name.endswith(".bin"):
            script = b'pgmAsset("%s","%s")' % (self.name.encode(), base64.b64encode(self.data))
            (folder / f"{self.name}.js").write_bytes(script)


def fingerprint(data: bytes) -> str:
    """A short name for these bytes."""
    return hashlib.sha256(data).hexdigest()[:12]


def named(name: str, data: bytes) -> Asset:
    """An asset whose name changes whenever its contents do, so that it can be cached for ever."""
    path = PurePosixPath(name)
    return Asset(f"{path.stem}.{fingerprint(data)}{path.suffix}", data)


def compressed(stem: str, data: bytes) -> Asset:
    """A `.bin` asset."""
    return named(f"{stem}.bin", gzip.compress(data, mtime=0))


def compressed_json(stem: str, value: object) -> Asset:
    """A `.bin` asset that holds JSON."""
    return compressed(stem, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def archive(files: Mapping[str, bytes], **notes: object) -> bytes:
    """Files for Python's file system: the index's length, the JSON index, then their bytes."""
    paths = sorted(files)
    listing = [[path, len(files[path])] for path in paths]
    index = json.dumps({"files": listing, "notes": notes}, separators=(",", ":")).encode()
    return len(index).to_bytes(4, "little") + index + b"".join(files[path] for path in paths)


def bytecode_key(path: str, source: bytes) -> str:
    """The name of the prepared bytecode for this source at this place in the browser."""
    return fingerprint(path.encode() + b"\0" + source.replace(b"\r\n", b"\n"))
