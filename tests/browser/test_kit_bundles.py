"""A page fetches the parts of the kit and of `pgm_core` that it uses, and no others."""

import re

from tests.support import sites

LESSON = """
from typing import Annotated
from site_plugins.kit import Slider, sentence, widget{more}

@widget
def {name}(n: Annotated[int, Slider("n", 1, 900)] = 1):
    if n == 900:
        from site_plugins.kit import pixels
    return sentence("It is #1.", n)
"""


def parts(addresses):
    return {*re.findall(r"(?:kit|library-later)-(\w+)\.", " ".join(addresses))}


def test_parts_come_with_the_interpreter_and_only_where_they_are_used(tmp_path, new_reader):
    files = {}
    for name, more in [("plain", ""), ("plotted", ", plot\nfrom pgm_core import hill_climb")]:
        files[f"{name}.md"] = f"# {name}\n\n/// widget | {name}\n///\n"
        files[f"{name}.py"] = LESSON.format(name=name, more=more).encode()
    site = sites.build(sites.write_course(tmp_path, files), tmp_path / "site")
    with sites.serve(site) as url:
        reader = new_reader(url).open("plotted.md")
        ahead = parts([reader.page.get_attribute("script[data-runtime]", "data-prefetch")])
        assert ahead >= {"plots", "learning", "data"}
        assert ahead.isdisjoint({"pixels", "formats"})

        reader = new_reader(url).open("plain.md")
        assert reader.says("plain", n=500) == "It is 500."
        assert not parts(reader.requests)
        assert reader.says("plain", n=900) == "It is 900."
        assert "pixels" in parts(reader.requests)
