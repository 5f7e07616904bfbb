"""Hidden Markov models against enumeration, hmmlearn and the other engines."""

import pickle
from collections import Counter
from itertools import count, islice, pairwise, product
from math import exp, inf, log, prod

import pytest

import pgm_core as pgm
from pgm_core import HiddenMarkovModel

np = pytest.importorskip("numpy")

UMBRELLA = HiddenMarkovModel.from_matrices(
    [0.5, 0.5],
    [[0.7, 0.3], [0.3, 0.7]],
    [[0.9, 0.1], [0.2, 0.8]],
    states=["rain", "dry"],
    symbols=["yes", "no"],
)
WEEK = ["yes", "yes", "no", "yes", "yes"]
ONE_WAY = HiddenMarkovModel(
    {"a": 1}, {"a": {"a": 0.5, "b": 0.5}, "b": {"b": 1}}, {"a": {"A": 1}, "b": {"B": 1}}
)


def random_tables(seed, zeros=0.0):
    rng = np.random.default_rng(seed)
    k, m = rng.integers(2, 4), rng.integers(2, 5)

    def rows(height, width):
        table = rng.random((height, width)) * (rng.random((height, width)) >= zeros)
        table[range(height), rng.integers(width, size=height)] += 0.1
        return table / table.sum(axis=1, keepdims=True)

    tables = rows(1, k)[0], rows(k, k), rows(k, m)
    return HiddenMarkovModel.from_matrices(
        *tables, states=[*"abc"[:k]], symbols=[*"0123"[:m]]
    ), tables


def joint(model, seen):
    return {
        path: model.start[path[0]]
        * prod(model.transitions[a][b] for a, b in pairwise(path))
        * prod(model.emissions[z][x] for z, x in zip(path, seen, strict=True) if x)
        for path in product(model.states, repeat=len(seen))
    }


def marginal(paths, *steps):
    found, total = Counter(), sum(paths.values())
    for path, p in paths.items():
        found[path[steps[0]] if len(steps) == 1 else tuple(path[t] for t in steps)] += p / total
    return found


def peer(tables, **options):
    model = pytest.importorskip("hmmlearn.hmm").CategoricalHMM(
        len(tables[0]), n_features=tables[2].shape[1], init_params="", **options
    )
    model.startprob_, model.transmat_, model.emissionprob_ = tables
    return model


def matrix(rows):
    return np.array([list(row.values()) for row in rows])


def test_the_umbrella_world():
    assert [round(it["rain"], 4) for it in UMBRELLA.filter(WEEK[:2])] == [0.8182, 0.8834]
    assert round(UMBRELLA.smooth(WEEK[:2])[0]["rain"], 4) == 0.8834
    assert round(exp(UMBRELLA.log_likelihood(WEEK)), 7) == 0.0343037
    assert UMBRELLA.viterbi(WEEK) == ["rain", "rain", "dry", "rain", "rain"]


@pytest.mark.parametrize("seed", range(30))
def test_every_query_matches_enumeration_with_zeros_and_gaps(seed):
    model, _ = random_tables(seed, zeros=0.3)
    _, seen = model.sample(1 + seed % 5, seed=seed)
    seen = [None if (seed + t) % 4 == 0 else x for t, x in enumerate(seen)]
    paths, trellis = joint(model, seen), model.trellis(seen)
    assert exp(model.log_likelihood(seen)) == pytest.approx(sum(paths.values()))
    assert paths[tuple(model.viterbi(seen))] == pytest.approx(max(paths.values()))
    for t, step in enumerate(model.filter_steps(seen)):
        so_far = joint(model, seen[: t + 1])
        assert step.belief == model.filter(seen)[t] == pytest.approx(marginal(so_far, t))
        assert step.predicted == pytest.approx(marginal(joint(model, [*seen[:t], None]), t))
        assert exp(step.log_likelihood) == pytest.approx(sum(so_far.values()))
        assert model.smooth(seen)[t] == pytest.approx(marginal(paths, t))
    for t, pairs in enumerate(trellis.pair_marginals()):
        expected = marginal(paths, t, t + 1)
        assert dict.fromkeys(expected, 0) | pairs == pytest.approx(expected)
    for edge, times in trellis.edge_counts().items():
        assert times == pytest.approx(sum(pairs[edge] for pairs in trellis.pair_marginals()))

    evidence = {f"X{t + 1}": x for t, x in enumerate(seen)}
    unrolled = model.to_bayesian_network(len(seen)).marginals(evidence)
    assert unrolled["Z1"] == pytest.approx(marginal(paths, 0))
    assert trellis.to_markov_network().marginals()["Y1"] == pytest.approx(marginal(paths, 0))


@pytest.mark.parametrize("seed", range(4))
def test_long_sequences_match_hmmlearn(seed):
    model, tables = random_tables(seed)
    _, seen = model.sample(3000, seed=seed)
    column, theirs = np.array(seen, int)[:, None], peer(tables)
    assert model.log_likelihood(seen) == pytest.approx(theirs.score(column), rel=1e-12)
    assert abs(matrix(model.smooth(seen)) - theirs.predict_proba(column)).max() < 1e-9
    path = np.array([model.states.index(z) for z in model.viterbi(seen)])
    chances = tables[0][path[:1]], tables[1][path[:-1], path[1:]], tables[2][path, column[:, 0]]
    assert np.log(np.concatenate(chances)).sum() == pytest.approx(theirs.decode(column)[0])


@pytest.mark.parametrize(("seed", "pseudocount"), [(0, 0), (1, 0), (2, 0.5), (3, 2)])
def test_baum_welch_matches_hmmlearn(seed, pseudocount):
    model, tables = random_tables(seed)
    data = [model.sample(length, seed=length)[1] for length in (40, 1, 25)]
    priors = {f"{it}_prior": 1 + pseudocount for it in ("startprob", "transmat", "emissionprob")}
    theirs = peer(tables, n_iter=6, tol=-inf, **priors)
    theirs.fit(np.concatenate(data).astype(int)[:, None], [40, 1, 25])
    ours = pgm.baum_welch(model, data, pseudocount=pseudocount, max_iterations=6).model
    assert list(ours.start.values()) == pytest.approx(theirs.startprob_)
    assert matrix(ours.transitions.values()) == pytest.approx(theirs.transmat_)
    assert matrix(ours.emissions.values()) == pytest.approx(theirs.emissionprob_)


@pytest.mark.parametrize("seed", range(6))
def test_baum_welch_climbs_through_gaps_and_keeps_zeros(seed):
    model, tables = random_tables(seed, zeros=0.4)
    seen = [x if t % 5 else None for t, x in enumerate(model.sample(40, seed=seed)[1])]
    steps = list(pgm.baum_welch_steps(model, [seen, []], max_iterations=10))
    assert min(np.diff([step.log_likelihood for step in steps])) > -1e-9
    smoothed = pgm.baum_welch(model, [seen], pseudocount=1, max_iterations=3).model
    assert ((matrix(smoothed.transitions.values()) == 0) == (tables[1] == 0)).all()


def test_a_state_comes_back_from_beyond_the_range_of_a_float():
    coins = {"fair": {"H": 0.5, "T": 0.5}, "bent": {"H": 1}}
    model = HiddenMarkovModel({"fair": 0.5, "bent": 0.5}, {z: {z: 1} for z in coins}, coins)
    seen = "H" * 5000 + "T"
    assert model.log_likelihood(seen) == pytest.approx(5002 * log(0.5))
    assert model.smooth(seen)[0]["fair"] == 1 and set(model.viterbi(seen)) == {"fair"}


def test_a_model_can_be_pickled():
    assert pickle.loads(pickle.dumps(UMBRELLA)).smooth(WEEK) == UMBRELLA.smooth(WEEK)
    assert pickle.loads(pickle.dumps(UMBRELLA.chain)) == UMBRELLA.chain
    crf = pgm.LinearChainCRF(["a", "b"], {"u": {"a": 2}}, {"a": {"b": -1}})
    copy = pickle.loads(pickle.dumps(crf))
    assert (copy.weights, copy.transitions) == (crf.weights, crf.transitions)


def test_samples_follow_the_model_and_paths_the_posterior():
    model, _ = random_tables(5)
    draws = Counter(tuple(map(tuple, model.sample(2, seed=seed))) for seed in range(3000))
    for seen in product(model.symbols, repeat=2):
        for path, p in joint(model, seen).items():
            assert draws[path, seen] / 3000 == pytest.approx(p, abs=0.02)
    trellis, paths = model.trellis("010"), joint(model, "010")
    draws = Counter(tuple(trellis.sample_path(seed=seed)) for seed in range(3000))
    for path, p in paths.items():
        assert draws[path] / 3000 == pytest.approx(p / sum(paths.values()), abs=0.025)


@pytest.mark.parametrize("resample", [True, False])
def test_particles_approach_the_filter_and_their_likelihood_is_unbiased(resample):
    steps = pgm.particle_filter(UMBRELLA, WEEK, 8000, resample=resample)
    for step, exact in zip(steps, UMBRELLA.filter(WEEK), strict=True):
        assert step.belief == pytest.approx(exact, abs=0.03)
    runs = [
        [*pgm.particle_filter(UMBRELLA, WEEK, 3, resample=resample, seed=s)] for s in range(2000)
    ]
    assert np.mean([exp(run[-1].log_likelihood) for run in runs]) == pytest.approx(0.0343, rel=0.1)


def test_only_resampling_keeps_the_particles_alive_on_an_endless_stream():
    for resample in (True, False):
        stream = (WEEK[t % 5] for t in count())
        *_, last = islice(pgm.particle_filter(UMBRELLA, stream, 100, resample=resample), 300)
        assert last.effective_size > 40 if resample else last.effective_size < 5


def test_impossible_observations_are_placed():
    for query in (ONE_WAY.filter, ONE_WAY.smooth, ONE_WAY.viterbi):
        with pytest.raises(pgm.ImpossibleEvidence, match="index 2"):
            query("ABAB")
        assert query([]) == []
    assert ONE_WAY.log_likelihood("ABA") == -inf
    with pytest.raises(pgm.ImpossibleEvidence, match="Sequence 1"):
        pgm.baum_welch(ONE_WAY, ["AB", "BA"])
    with pytest.raises(pgm.SamplingFailed, match="index 2"):
        list(pgm.particle_filter(ONE_WAY, "ABA", 50))


@pytest.mark.parametrize(
    ("words", "slip"),
    [
        ("Did you mean 'yes'", lambda: UMBRELLA.filter(["Yes"])),
        ("no symbol", lambda: UMBRELLA.filter([["yes"]])),
        ("in order", lambda: UMBRELLA.smooth({"X1": "yes"})),
        ("list of sequences", lambda: pgm.baum_welch(ONE_WAY, ["A", "B"])),
        ("list of sequences", lambda: pgm.baum_welch(ONE_WAY, "AAB")),
        ("pseudocount", lambda: pgm.baum_welch(ONE_WAY, ["AB"], pseudocount=-1)),
        ("from_matrices", lambda: HiddenMarkovModel([1], [[1]], [[1]])),
        ("needs emissions", lambda: HiddenMarkovModel({"a": 1}, ONE_WAY.chain, {"a": {"A": 1}})),
        ("add up to 1", lambda: HiddenMarkovModel({"a": 2}, ONE_WAY.chain, ONE_WAY.emissions)),
        ("no state 'c'", lambda: HiddenMarkovModel({"c": 1}, ONE_WAY.chain, ONE_WAY.emissions)),
        ("2 log-weights", lambda: pgm.Trellis(["a", "b"], [[0]], np.zeros((2, 2)))),
        ("2 rows", lambda: pgm.Trellis(["a", "b"], [[0, 0]], [[0, 0]])),
        ("from 1 up", lambda: next(pgm.particle_filter(UMBRELLA, WEEK, 0))),
        ("limit", lambda: next(pgm.particle_filter(UMBRELLA, WEEK, 10**9))),
        (
            "transpose",
            lambda: HiddenMarkovModel.from_matrices(
                [1, 0], np.eye(2), np.ones((3, 2)) / 3, states=[*"ab"], symbols=[*"xyz"]
            ),
        ),
    ],
)
def test_a_slip_is_explained(words, slip):
    with pytest.raises(pgm.PGMError, match=words):
        slip()


@pytest.mark.parametrize("chance", ["1", None])
def test_a_probability_that_is_no_number_is_named(chance):
    with pytest.raises(pgm.ModelError, match="emissions of 'a' must hold probabilities"):
        HiddenMarkovModel({"a": 1}, {"a": {"a": 1}}, {"a": {"x": chance}})
    with pytest.raises(pgm.ModelError, match="row of 'a' must hold probabilities"):
        HiddenMarkovModel({"a": 1}, {"a": {"a": chance}}, {"a": {"x": 1}})
