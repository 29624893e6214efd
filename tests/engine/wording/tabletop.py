"""Trying generated ability lines in a game of cards in piles."""

import os
from collections import Counter
from contextlib import contextmanager
from itertools import islice

from engine.kernel import Decider, Priority, Trace
from scenario_dsl import loads

#: For a campaign, set it to some thousands.
LINES = int(os.environ.get("RULESITE_WORDING_LINES", "600"))


class AnyChoice(Decider):
    """Answers at random, and plays `response` at the first chance."""

    def __init__(self, rng):
        self.rng, self.response = rng, None

    def decide(self, decision):
        if isinstance(decision, Priority):
            response = self.response
            if response and not decision.objections(response):
                self.response = None
                return response
            return None
        return self.rng.choice(list(islice(decision.options(), 20)))


def refusal(game, card):
    """Why a card cannot be loaded, if it cannot. That must come with what to write instead."""
    (scenario,) = loads(f'game {game}\nscenario "It"\n{card}\nplayer Ana\nplayer Ben\n')
    if error := scenario.error:
        assert error.suggestion, f"{card}: {error}"
    return error


def laid_out(text, rng):
    """The table, and a function that plays the script on it."""
    (scenario,) = loads(text)
    assert not scenario.error, f"{scenario.error}\n{text}"
    table = scenario._setup.lay_out(AnyChoice(rng), Trace())

    def play():
        table.settle()
        for passage in scenario._passages[1:]:
            table.take(passage.action.node.action)
            table.view()

    return table, play


class Spy:
    """Holds that each instruction which is reached adds a step of its own to the trace."""

    def __init__(self, monkeypatch, module, name):
        self.reached, self.kinds = set(), Counter()
        perform = getattr(module, name)

        def watched(game, effect, instruction):
            self.reached.add(effect.source.printed.name)
            self.kinds[type(instruction).__name__] += 1
            before = len(game.trace.steps)
            done = perform(game, effect, instruction)
            assert game.trace.steps[before:], f"{instruction} left no step"
            return done

        monkeypatch.setattr(module, name, watched)


@contextmanager
def about(card):
    try:
        yield
    except BaseException as error:
        error.add_note(card)
        raise
