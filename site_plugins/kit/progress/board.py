"""The figures that show mastery: a map of the topics, and a lesson's own standing."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from site_plugins.kit.controls import Hidden
from site_plugins.kit.form import emit
from site_plugins.kit.html import Content, View, classes, join, tag
from site_plugins.kit.numbers import percent
from site_plugins.kit.progress.luck import full_run
from site_plugins.kit.progress.rule import (
    MASTERED_PERCENT,
    Standing,
    Topic,
    next_up,
    overall,
    standing,
)
from site_plugins.kit.text import listed, rich, sentence
from site_plugins.kit.views.arrange import column
from site_plugins.kit.widget import Widget
from site_plugins.kit.words import tr, trn

_LONGEST = 1_000_000
_MOST_WEAK = 3


class Progress(Hidden):
    """The reader's marks as JSON. The page fills in any parameter that has this control.

    If its default names some questions, it is given the marks of those alone.
    """

    shared = False


def _map(
    topics: Annotated[str, Hidden("Topics", _LONGEST)] = "[]",
    marks: Annotated[str, Progress("Progress", _LONGEST)] = "{}",
) -> View:
    standings = _standings(topics, marks)
    upcoming = next_up(standings)
    emit("mastery", {"score": overall(standings)})

    parts: list[Content] = []
    for heading, numbered in groupby(enumerate(standings, 1), lambda it: it[1].topic.part):
        cards = [_card(number, each, each is upcoming) for number, each in numbered]
        title = tag("p", heading, class_="pgm-part") if heading else None
        parts.append(tag("div", title, tag("ol", cards, class_="pgm-topics")))
    return column(_advice(standings, upcoming), parts)


def _lesson(
    topics: Annotated[str, Hidden("Topics", _LONGEST)] = "[]",
    marks: Annotated[str, Progress("Progress", _LONGEST)] = "{}",
) -> View:
    return column([_summary(each) for each in _standings(topics, marks)])


def _standings(topics: str, marks: str) -> list[Standing]:
    known = json.loads(marks)
    return [standing(Topic(*fields), known) for fields in json.loads(topics)]


def _summary(each: Standing) -> View:
    """Its height is the same for every standing, so that an answer moves nothing."""
    topic = each.topic
    status = _percent(each.percent) if each.started else tr("Not started")
    if each.mastered:
        status += " · " + tr("Mastered")
    elif each.started and (count := len(topic.questions)):
        tried = each.questions_tried
        status += " · " + trn(
            count, "#1 of #2 question tried", "#1 of #2 questions tried", tried, count
        )
    return tag(
        "div",
        _ring(each, ""),
        tag("strong", tr("Your mastery of this topic")),
        tag("span", status, class_="pgm-standing"),
        tag("span", _run(each), class_="pgm-standing") if topic.practice else None,
        tag("p", _rule(topic), class_="pgm-about"),
        class_=classes("own-topic", _tone(each)),
    )


def _run(each: Standing) -> View:
    link = tag("a", tr("Practice"), href=each.topic.practice_link)
    if not each.run_needed:
        # Translators: #1 is a link, "Practice".
        return tag("span", rich(tr("#1: run complete"), link))
    # Translators: #1 is a link, "Practice".
    return tag("span", rich(tr("#1: #2 of #3 in a row"), link, each.run, each.run_needed))


def _rule(topic: Topic) -> str:
    points = tr("A right first answer earns a point, and a partly right one a share of it.")
    goal = tr("You master the topic at #1.", _percent(MASTERED_PERCENT))
    if not topic.practice:
        return f"{points} {goal}"
    rest = tr(
        "A run of right answers in practice earns the rest: the more you miss, the longer the "
        "run, up to #1.",
        full_run(next(iter(topic.practice.values()))),
    )
    return f"{points} {rest} {goal}"


def _percent(hundredths: int) -> str:
    return percent(hundredths / 100, 0)


def _ring(each: Standing, label: Content) -> View:
    share = f"--share:{each.percent}%"
    return tag(
        "span", "✓" if each.mastered else label, class_="pgm-dial", style=share, aria_hidden="true"
    )


def _tone(each: Standing) -> str | bool:
    return "green" if each.mastered else each.weak and "orange"


def _advice(standings: Sequence[Standing], upcoming: Standing | None) -> View:
    if not standings:
        return sentence(tr("There are no scored questions here."), tone="grey")
    score = _percent(overall(standings))
    if upcoming is None:
        return sentence(tr("**#1 overall.** You have mastered every topic."), score, tone="green")
    if not any(each.started for each in standings):
        return sentence(tr("The rings fill as you answer. Start here: #1"), _link(upcoming))
    weak = sorted((each for each in standings if each.weak), key=lambda each: each.percent)
    revise = [_link(each, practise=True) for each in weak[:_MOST_WEAK] if each is not upcoming]
    so_far = trn(
        len(standings),
        "**#1 overall**, with #2 of #3 topic mastered.",
        "**#1 overall**, with #2 of #3 topics mastered.",
    )
    advice = [
        rich(so_far, score, sum(each.mastered for each in standings), len(standings)),
        rich(tr("Go to #1 next."), _link(upcoming, practise=upcoming.only_practice_left)),
        *([rich(tr("Then give #1 more practice."), listed(revise))] if revise else []),
    ]
    return sentence(join(advice, " "))


def _link(each: Standing, practise: bool = False) -> View:
    topic = each.topic
    return tag("a", topic.title, href=(practise and topic.practice_link) or topic.link)


def _card(number: int, each: Standing, is_next: bool) -> View:
    topic = each.topic
    share = _percent(each.percent) + " · "
    status: Content
    if each.mastered:
        status = share + tr("Mastered")
    elif topic.practice_link and (each.weak or (each.started and each.only_practice_left)):
        # Translators: a verb. #1 is a lesson's title.
        label = tr("Practise #1", topic.title)
        status = share, tag("a", tr("Practise"), href=topic.practice_link, aria_label=label)
    elif each.started:
        status = share + tr("#1 of #2 answered", each.total - each.unanswered, each.total)
    else:
        status = tr("Not started")
    return tag(
        "li",
        _ring(each, number),
        _link(each),
        tag("span", topic.about, class_="pgm-about") if topic.about else None,
        tag(
            "span",
            tag("span", status),
            tag("span", tr("Next"), class_="pgm-badge") if is_next else None,
            class_="pgm-standing",
        ),
        class_=classes("topic", _tone(each), is_next and "coming"),
    )


class Board(Widget):
    """A widget that shows the reader's own progress: not a demo to reset, link to or embed."""

    role = "progress"


mastery = Board(_map)
lesson = Board(_lesson)
