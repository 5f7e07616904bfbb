"""A teacher assigns two of our lessons and an exercise of their own, and reads the results."""

from tests.support import delivery, exercises, lms, sites
from tests.support.quizzes import expect, respond

COURSE = {
    "index.md": "# Übung\n\n/// question | größtes\n///\n",
    "index.py": """
        def maximum(zahlen):
            return max(zahlen)

        @question
        def größtes():
            def anfang(zahlen):
                return None

            tests = [Case([1, 2]), Case([0.5, 3]), Case([7]), Case([9, 4])]
            return Code("Finde die größte Zahl.", maximum, anfang, tests, "Vergleiche alle.")
    """,
}


def test_partial_credit_and_legible_answers_reach_the_lms(tmp_path, new_reader):
    nav = ["index.md", "learn/factors.md", "learn/energy.md"]
    theme = {"name": "material", "language": "de"}
    sites.write_course(tmp_path, COURSE, site_name="Statistik", theme=theme, nav=nav)
    exported = sites.run(tmp_path, "export", "scorm", "--pass-mark", 20, "-o", "woche.zip")
    assert exported.returncode == 0, exported.stderr
    address = lms.install(tmp_path / "woche.zip", tmp_path / "www")

    with sites.serve(tmp_path / "www", delivery.Moodle) as url:
        visit = lms.Visit(new_reader(url), address)
        exercise = visit.lesson.locator("#fig-größtes")
        exercises.write(exercise, "def maximum(zahlen):\n    return zahlen[-1]  # größte")
        exercise.get_by_role("button", name="Prüfen").click()
        # Three tests of four, in one topic of three.
        expect(visit.shell.locator("#score")).to_contain_text("25 %")
        expect(exercise.locator(".pgm-earlier")).to_contain_text("75 %")

        visit.lesson.locator(".md-nav--primary a[href$='learn/factors.html']").click()
        respond(visit.lesson.locator("#fig-rows_of_a_product"), "right")
        points = visit.lesson.locator("figure:is(.pgm-question, .pgm-practice)").count()
        score = (75 + 100 // points) // 3
        expect(visit.shell.locator("#score")).to_contain_text(f"{score} %")
        visit.shell.locator("#ask").click()
        visit.shell.locator("#submit").click()
        visit.page.wait_for_function("server.read()['cmi.core.lesson_status'] === 'passed'")
        expect(visit.shell.locator("#score")).to_have_text(
            f"Bestes Ergebnis: {score} % · Bestanden"
        )
        held = visit.leave()

    assert held["cmi.core.score.raw"] == str(score)
    report = lms.interactions(held)
    answer, solution, result, weighting = report.pop("grosstes")
    assert (
        answer == "Bestandene Tests: 3 von 4. ↵ def maximum(zahlen): ↵ return zahlen[-1] # größte"
    )
    assert solution.endswith("def maximum(zahlen): ↵ return max(zahlen)")
    assert (result, weighting) == ("0.75", "1")
    answer, solution, result, _ = report.pop("rows_of_a_product")
    assert (answer, result, report) == (solution, "correct", {})
