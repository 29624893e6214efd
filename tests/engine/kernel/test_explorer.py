"""The explorer and `Odds`, on toy games small enough to work out on paper."""

from fractions import Fraction

import pytest

from engine.kernel import Branch, LimitReached, Number, Odds, Roll, YesNo, explore
from engine.kernel.explorer import MAX_OPEN_DECISIONS, MAX_RUNS
from engine.kernel.trace import Event


class Say(Event):
    WHAT = "what to do"


ABOUT = Say.WHAT("1.2")


def rolls(branch, at_least):
    """Whether a six-sided die shows that much."""
    die = Roll("Ana", ABOUT, range(1, 7), lambda face: face >= at_least)
    return branch.decide(die)[0] >= at_least


def odds(run):
    return Odds(explore(run), lambda result: result)


def test_a_decision_with_one_option_does_not_branch():
    assert odds(lambda branch: branch.decide(Number("Ana", ABOUT, [7]))).chances() == {7: 1}


def test_chances_multiply_along_a_branch_and_add_across_branches():
    hits = odds(lambda branch: rolls(branch, 5) + rolls(branch, 5))
    assert hits.chances() == {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}


def gamble(branch):
    """Keep 1, or roll for 3 on a six and nothing otherwise."""
    return 3 * rolls(branch, 6) if branch.decide(YesNo("Ana", ABOUT)) else 1


def test_an_outcomes_chance_is_given_the_choices_that_lead_to_it():
    assert odds(gamble).chances() == {1: 1, 0: Fraction(5, 6), 3: Fraction(1, 6)}


def test_bounds_run_from_the_worst_choices_to_the_best():
    assert odds(gamble).bounds(lambda won: won > 0) == (Fraction(1, 6), 1)
    assert odds(gamble).bounds(lambda won: won == 3) == (0, Fraction(1, 6))


def test_the_route_to_an_outcome_is_its_likeliest_and_can_be_replayed():
    def run(branch):
        return rolls(branch, branch.decide(Number("Ana", ABOUT, [6, 2, 4])))

    path, leaf = odds(run).route(True)
    assert [fork.labels[index] for fork, index in path] == [2, (2, 3, 4, 5, 6)]
    assert leaf.result is True
    assert run(Branch(path)) is True


def test_a_choice_that_changes_nothing_does_not_matter():
    def run(branch):
        branch.decide(YesNo("Ana", ABOUT))
        return rolls(branch, 4)

    found = odds(run)
    path, _ = found.route(True)
    assert [found.matters(fork) for fork, _ in path] == [False, True]


def test_a_choice_that_changes_only_the_chances_matters():
    found = odds(lambda branch: rolls(branch, branch.decide(Number("Ana", ABOUT, [2, 6]))))
    path, _ = found.route(True)
    assert [found.matters(fork) for fork, _ in path] == [True, True]


def count_heads(tosses, runs):
    def run(branch):
        runs.append(branch)
        landmark, heads = branch.landmark(), 0
        for toss in range(tosses):
            heads += rolls(branch, 4)
            branch.rejoin(landmark, lambda state=(toss, heads): state)
        return heads

    return run


def test_runs_that_reach_one_state_join_and_keep_their_chances():
    runs = []
    found = odds(count_heads(4, runs))
    assert found.chances() == {n: Fraction(ways, 16) for n, ways in enumerate((1, 4, 6, 4, 1))}
    # A fork for each state before a toss, 1 + 2 + 3 + 4, and each adds a run to the first.
    assert (len(runs), len(found.leaves)) == (11, 5)


def test_joins_bring_a_million_branches_within_the_limit():
    assert odds(count_heads(20, [])).chances()[10] == Fraction(184_756, 2**20)


def test_runs_that_parted_before_a_landmark_do_not_join_at_it():
    def run(branch):
        earlier = branch.decide(YesNo("Ana", ABOUT))
        landmark = branch.landmark()
        later = rolls(branch, 4)
        branch.rejoin(landmark, lambda: later)
        return earlier, later

    assert list(odds(run).chances().values()) == [Fraction(1, 2)] * 4


def test_the_limit_on_branches():
    def choosing_among(count):
        return lambda branch: branch.decide(Number("Ana", ABOUT, range(count)))

    assert len(odds(choosing_among(MAX_RUNS)).leaves) == MAX_RUNS
    for count in (MAX_RUNS + 1, 10**12):
        with pytest.raises(LimitReached, match=f"{MAX_RUNS} branches") as limit:
            explore(choosing_among(count))
        assert [fork.decision.about for fork in limit.value.forks] == [ABOUT]


def test_the_limit_on_open_decisions_in_a_row():
    def asked_up_to(times):
        return lambda branch: any(branch.decide(YesNo("Ana", ABOUT)) for _ in range(times))

    assert len(odds(asked_up_to(MAX_OPEN_DECISIONS)).leaves) == MAX_OPEN_DECISIONS + 1
    with pytest.raises(LimitReached, match=f"{MAX_OPEN_DECISIONS} open decisions"):
        explore(asked_up_to(MAX_OPEN_DECISIONS + 1))
