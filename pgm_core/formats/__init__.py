"""Read and write the field's model files.

A format's module is imported when it is first used, so a page pays only for what it opens.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from pgm_core.errors import FormatError
from pgm_core.formats.fields import SAVE_AS_UTF8, shown
from pgm_core.formats.limits import MAX_BYTES
from pgm_core.formats.recognition import SUFFIXES, by_suffix, recognize
from pgm_core.graphs.classes import Graph

if TYPE_CHECKING:
    from types import ModuleType

    from pgm_core.models.classes import Model

__all__ = [
    "READABLE",
    "SUFFIXES",
    "WRITABLE",
    "dumps",
    "loads",
    "loads_evidence",
    "read",
    "read_evidence",
    "write",
]

READABLE = tuple(dict.fromkeys(SUFFIXES.values()))
WRITABLE = ("bif", "xmlbif", "json", "uai", "dagitty", "dot")
_MODULES = {"net": "hugin", "dne": "netica", "json": "native"}
_XML = ("xmlbif", "xdsl")


def read(path: str | os.PathLike[str], format: str | None = None) -> "Model | Graph":
    """Read a model from a file in any supported format. One without tables gives a graph.

    Raises:
        FormatError: with the line and the cause, if the file is faulty or past a limit.
    """
    return loads(_contents(path), format, filename=os.fspath(path))


def loads(data: str | bytes, format: str | None = None, *, filename: str = "") -> "Model | Graph":
    """Read a model or a graph from text or bytes.

    Without a `format`, the content decides, helped by the suffix of `filename`.

    >>> loads("dag { rain -> wet <- sprinkler }").parents("wet")
    ('rain', 'sprinkler')
    """
    _check_data(data)
    if format is None and by_suffix(filename) in _XML and data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        format = by_suffix(filename)  # UTF-16, which XML parsers read and nothing else does
    format = format and _checked(format, READABLE, "read")
    text = ""
    if format not in _XML:
        text = _decoded(data)
        if not text.strip():
            raise FormatError("the file is empty", 1)
        format = format or recognize(text, filename)
    result: Model | Graph = _module(format).read(data if format in _XML else text)
    return result


def read_evidence(path: str | os.PathLike[str]) -> dict[str, str]:
    """Read a UAI evidence file, as a mapping from variables to their observed states."""
    return loads_evidence(_contents(path))


def loads_evidence(data: str | bytes) -> dict[str, str]:
    """Read UAI evidence from text or bytes.

    >>> loads_evidence("1  6 0")
    {'6': '0'}
    """
    from pgm_core.formats import uai

    _check_data(data)
    return uai.read_evidence(_decoded(data))


def dumps(model: "Model | Graph", format: str) -> str:
    """Return a model or a graph as text. dagitty and DOT hold only a model's graph.

    >>> print(dumps(loads("a -> b"), "dot"), end="")
    digraph G {
      a;
      b;
      a -> b;
    }

    Raises:
        FormatError: if the format cannot hold this kind of model, or one of its names.
    """
    format = _checked(format, WRITABLE, "write")
    if format in ("dagitty", "dot"):
        model = model if isinstance(model, Graph) else model.graph
    elif format == "json":
        pass
    elif isinstance(model, Graph):
        raise FormatError(f"{format.upper()} needs tables; write a graph as dagitty or DOT")
    elif not model.variables:
        raise FormatError(f"{format.upper()} needs at least one variable")
    elif format != "uai":
        from pgm_core.models.classes import BayesianNetwork

        if not isinstance(model, BayesianNetwork):
            raise FormatError(f"{format.upper()} holds only Bayesian networks; write this as JSON")
    text: str = _module(format).write(model)
    return text


def write(model: "Model | Graph", path: str | os.PathLike[str], format: str | None = None) -> None:
    """Save a model or a graph, in the format that the suffix names unless one is given.

    The file is replaced in one step, so a failed write leaves the old one as it was.
    """
    from pathlib import Path

    if not isinstance(path, str | os.PathLike):
        raise FormatError("the model comes first, and then the path to write it to")
    format = format or by_suffix(os.fspath(path)) or Path(path).suffix
    data = dumps(model, format).encode()
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        # The error should name the caller's file, and not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _contents(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        # Asking for the whole limit at once would allocate it, even for a small file.
        data = file.read(1 << 16)
        return data + file.read(MAX_BYTES) if len(data) == 1 << 16 else data


def _check_data(data: str | bytes) -> None:
    if not isinstance(data, str | bytes | bytearray):
        raise FormatError(f"expected text or bytes, not a {type(data).__name__}; try read()")
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def _decoded(data: str | bytes) -> str:
    # A stray byte is harmless in a comment; in a name, the reader sees its replacement.
    text = data if isinstance(data, str) else data.decode(errors="replace")
    if "\0" in text:
        raise FormatError(f"this is UTF-16, compressed or binary; unpack or {SAVE_AS_UTF8}", 1)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _checked(format: str, known: tuple[str, ...], verb: str) -> str:
    if not isinstance(format, str):
        raise FormatError(f"the format comes last, and is one of {', '.join(known)}")
    name = SUFFIXES.get("." + format.lower().removeprefix("."), "")
    if name not in known:
        raise FormatError(f"cannot {verb} the format {shown(format)}; use {', '.join(known)}")
    return name


def _module(format: str) -> "ModuleType":
    return import_module(f"{__name__}.{_MODULES.get(format, format)}")
