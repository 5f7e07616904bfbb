"""Whether the answers to a package's questions are sure to fit in `cmi.suspend_data`.

The sizes are those of `web/src/scorm/packing.js`, in bits.
"""

from collections.abc import Collection

from site_plugins.errors import CourseError

# The characters that every LMS keeps, less those for the score, the page and the attempt's name.
CAPACITY = (3798 - 27) * 6
_ONE_ANSWER, _PRACTICE_ANSWERS, _CREDIT = 37, 100, 7


def bits_for(role: str, parts: int) -> int:
    """The most that one question can take. All but one of its parts may have been answered."""
    unfinished = 3 + parts + _CREDIT * (parts - 1) if parts > 1 else 0
    if role == "practice":
        return _PRACTICE_ANSWERS + unfinished
    return _ONE_ANSWER + max(0, unfinished - _CREDIT)


def check_capacity(questions: Collection[tuple[str, int]]) -> None:
    """Refuse a package in which an answer could be lost. Each question is its role and parts."""
    if (needed := sum(bits_for(*it) for it in questions)) > CAPACITY:
        raise CourseError(
            f"An LMS cannot keep the answers to {len(questions)} questions in one SCORM package: "
            f"about {len(questions) * CAPACITY // needed} like these fit. "
            "Export the course in parts: pgm-explainer export scorm PAGE.md ... -o part.zip"
        )
