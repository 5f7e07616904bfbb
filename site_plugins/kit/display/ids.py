"""Ids for markup that another library wrote."""

import zlib

from site_plugins.kit.form import element_id_or


def id_prefix(content: str) -> str:
    """A start for ids that nothing else on the page has, and that each redrawing has again."""
    # Outside a widget, only equal pictures will share ids.
    return element_id_or(f"pgm-{zlib.crc32(content.encode()):08x}", "picture")
