"""A small distribution in Pyodide's format. No test may fetch from the real one."""

import hashlib
import json
import zipfile
from importlib.metadata import distribution

from site_plugins import wheels


def wheel(folder, name, files, requires=(), tag="py3-none-any"):
    stem = f"{name.replace('-', '_')}-1.0"
    metadata = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {it}" for it in requires)]
    files = files | {
        f"{stem}.dist-info/METADATA": "\n".join(["Metadata-Version: 2.1", *metadata]),
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nTag: {tag}\n",
    }
    return zipped(folder / f"{stem}-{tag}.whl", files)


def compiled_wheel(folder, name, files):
    return wheel(folder, name, files, tag=f"cp314-cp314-{wheels.PLATFORM}")


def installed_wheel(folder, name):
    """The wheel of a pure-Python package that is installed here."""
    found = distribution(name)
    kept = [it for it in found.files if it.suffix != ".pyc" and not {"..", "tests"} & {*it.parts}]
    files = {it.as_posix(): it.read_binary() for it in kept}
    return zipped(folder / f"{name}-{found.version}-py3-none-any.whl", files)


def zipped(file, files):
    file.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def write_lock(folder, depends=None, abi="2026_0"):
    """List the folder's wheels, and its zip files as shared libraries."""
    packages = {}
    for file in sorted([*folder.glob("*.whl"), *folder.glob("*.zip")]):
        name, is_wheel = wheels.name_of(file), file.suffix == ".whl"
        packages[name] = {
            "name": name,
            "version": file.stem.split("-")[1],
            "file_name": file.name,
            "install_dir": "site" if is_wheel else "dynlib",
            "package_type": "package" if is_wheel else "shared_library",
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
            "depends": (depends or {}).get(name, []),
        }
    lock = {"info": {"abi_version": abi}, "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def side_module(export, needs=None):
    """A WebAssembly shared library with one function, `int export(void)`.

    It returns 21, or twice what `needs`, a pair of a library and its function, returns.
    """

    def sized(data):
        return bytes([len(data)]) + data

    links, imports, code = b"\1" + sized(bytes(4)), b"", b"\x41\x15"
    if needs:
        library, function = (sized(it.encode()) for it in needs)
        links += b"\2" + sized(b"\1" + library)
        imports = b"\2" + sized(b"\1" + sized(b"env") + function + b"\0\0")
        code = b"\x10\0\x41\2\x6c"  # call 0, i32.const 2, i32.mul
    sections = [
        b"\0" + sized(sized(b"dylink.0") + links),
        b"\1" + sized(b"\1\x60\0\1\x7f"),
        imports,
        b"\3" + sized(b"\1\0"),
        b"\7" + sized(b"\1" + sized(export.encode()) + bytes([0, bool(needs)])),
        b"\x0a" + sized(b"\1" + sized(b"\0" + code + b"\x0b")),
    ]
    return b"\0asm\1\0\0\0" + b"".join(sections)
