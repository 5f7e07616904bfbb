"""Only the demos that use NumPy download it, or wait for it."""

import threading

import pytest

from tests.support import sites, widgets

USERS = {"learn/mcmc.md": "clean_an_image", "learn/undirected-learning.md": "rbm_learns"}
NUMPY = "package-numpy"


def test_only_two_demos_ask_for_numpy(site, source):
    asking = [spec["id"] for spec in widgets.specs(site, source) if NUMPY in str(spec["needs"])]
    assert asking == ([USERS[source]] if source in USERS else [])


def test_another_lesson_does_not_download_it(reader, site):
    if not (site / "learn/separation.html").exists():
        pytest.skip("That lesson was not built.")
    assert "0.95" in reader.open("learn/separation.md").says("explaining_away", rain=0.95)
    assert not [url for url in reader.requests if NUMPY in url]


@pytest.mark.parametrize(
    ("page", "other"),
    [("learn/undirected-learning.md", "cover_one_vote"), ("learn/mcmc.md", "gibbs_mixing")],
)
def test_the_other_demos_answer_while_it_is_held_back(new_reader, site, page, other):
    asked, released = threading.Event(), threading.Event()

    class Holding(sites.Handler):
        def do_GET(self):
            if NUMPY in self.path:
                asked.set()
                released.wait(120)
            super().do_GET()

    with sites.serve(site, Holding) as url:
        reader = new_reader(url).open(page, live=False)
        try:
            reader.page.wait_for_selector(f"#fig-{other}[data-status=live]")
            # No stored answer has this seed, so it takes Python.
            assert reader.says(other) != reader.says(other, seed=987654)
            assert asked.wait(30)
            assert reader.figure(USERS[page]).get_attribute("data-status") == "static"
        finally:
            released.set()
        reader.page.wait_for_selector(f"#fig-{USERS[page]}[data-status=live]")


MIXED = """
    @widget
    def plain(n: Annotated[int, Slider("n", 0, 5000)] = 2) -> View:
        return sentence("#1", n * n)
"""
BUSY = """
    import numpy as np

    @widget
    def busy(code: Annotated[str, Text("Code")] = "ok") -> View:
        while code == "spin":
            pass
        return sentence("#1", int(np.arange(len(code)).sum()))
"""


def test_numpy_runs_beside_the_other_demos_and_ends_with_its_page(tmp_path, new_reader):
    blocks = "/// widget | plain\n///\n\n/// widget | heavy.busy\n    id: busy\n///"
    files = {
        "index.md": f"# A\n\n{blocks}\n\n[On](next.md)",
        "index.py": MIXED,
        "heavy.py": BUSY,
        "next.md": "# B\n\n/// widget | index.plain\n///",
    }
    with sites.serve(sites.build(sites.write_course(tmp_path, files), tmp_path / "site")) as url:
        reader = new_reader(url).open("index.md")
        plain, busy = reader.figure("plain"), reader.figure("busy")
        busy.get_by_label("Code").fill("spin")
        plain.get_by_role("slider").fill("4000")
        plain.locator("[data-output]").get_by_text("16,000,000").wait_for()
        assert busy.get_attribute("data-status") == "busy"
        busy.get_by_role("button", name="Stop").click()
        assert reader.says("busy", code="abcde") == "10"

        with reader.page.workers[-1].expect_event("close"):
            reader.page.get_by_role("link", name="On", exact=True).click()
        reader.wait_for_python()
