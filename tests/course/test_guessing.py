"""In every topic of the course a guesser fails, and a learner who slips now and then does not."""

import statistics

import pytest

from tests.support import learners


@pytest.mark.slow
def test_guessers_fail_and_learners_succeed_in_every_topic(site, request):
    if request.config.getoption("--pages"):
        pytest.skip("A topic's questions are on several pages.")
    topics, asked = learners.course(site)
    assert len(topics) >= 25
    for topic in topics:
        for rates in learners.guessers(topic, asked):
            ends = learners.guess(topic, rates, 1500 if max(topic.practice.values()) > 0.4 else 150)
            assert statistics.fmean(end.mastered for end in ends) < 0.01, (topic.title, rates)
        assert statistics.fmean(learners.learn(topic, 100)) < 12, topic.title
        assert statistics.fmean(learners.learn(topic, 100, first_time=0)) < 50, topic.title
