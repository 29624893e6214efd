"""Says a failing expectation again as it now is, keeping whatever in it still holds.

The frame knows no game's facts. So a false one is reworded from what the game found instead, and
a wording counts only once it has been parsed and found true.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby, product

from rules_text.errors import InputError
from scenario_dsl.editing import blessing
from scenario_dsl.loading.scenario import Line, Passage
from scenario_dsl.running.results import Result, run
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import Word, key, statements

_NEGATIONS = ("not", "no")


def restated(result: Result) -> dict[int, list[str]]:
    """The lines to put in place of each failing expectation, by its line; perhaps none at all.

    One that cannot be put right is left out.
    """
    failing = {failure.line for failure in result.failures}
    passages = result.scenario._passages
    mends: dict[int, list[str]] = {}
    written = blessing.written(result.scenario)
    for line in (line for line in written if line.line in failing):
        if (new := _Restatement(result, line).lines()) is not None:
            # Two lines that are judged at the same point may come to say the same thing.
            beside = next((p.expectations for p in passages if line in p.expectations), [])
            others = (mends.get(o.line, [o.text]) for o in beside if o is not line)
            said = {key(text) for texts in others for text in texts}
            mends[line.line] = [text for text in dict.fromkeys(new) if key(text) not in said]
    return mends


class _Restatement:
    def __init__(self, result: Result, line: Line) -> None:
        self._result, self._line, self._scenario = result, line, result.scenario
        self._pending = isinstance(line.node, nodes.WhilePending)
        self._found: dict[str, list[tuple[bool, str]]] = {}

    def lines(self) -> list[str] | None:
        line, main = self._line, self._result._main
        if isinstance(line.node, nodes.Refused):
            return self._refusal()
        if isinstance(line.node, nodes.Outcomes):
            count = len({leaf.result.boards[line] for leaf in main.leaves})
            return [f"expect {count} outcome{'s' * (count != 1)}"]
        if isinstance(line.node, nodes.Sometimes) and line.node.chance is not None:
            least, most = main.odds.bounds(lambda script: script.findings[line].holds)
            if most:
                how = f"chance {least} that" if least == most else "possibly"
                return [f"expect {how} {' and '.join(self._facts)}"]
        return self._fact_by_fact()

    def _refusal(self) -> list[str] | None:
        passages = self._scenario._passages
        lines = (line for p in passages for line in (p.action, *p.lines) if line)
        above = next(line for line in lines if self._line in line.refusals)
        scripts = [leaf.result for leaf in self._result._main.leaves]
        refused = [above in script.refusals for script in scripts]
        if not any(refused):
            return []
        return [blessing.refusal(above, scripts)] if all(refused) else None

    @cached_property
    def _facts(self) -> list[str]:
        """Each as it was typed."""
        text = self._line.text
        words = _words(text)[1:]
        if self._pending or getattr(self._line.node, "chance", None) is not None:
            opening = next(n for n, word in enumerate(words) if key(word.typed) in (",", "that"))
            words = words[opening + 1 :]
        elif isinstance(self._line.node, nodes.Sometimes):
            words = words[1:]
        parts = groupby(words, lambda word: key(word.typed) == "and")
        return [_typed(text, list(part)) for is_and, part in parts if not is_and]

    def _fact_by_fact(self) -> list[str] | None:
        always: list[str] = []
        others: list[str] = []
        for fact in self._facts:
            if self._holds(fact, all):
                always.append(fact)
                continue
            wordings = self._wordings(fact)
            if len(wordings) == 1 and self._holds(wordings[0], all):
                always += wordings
            elif self._pending:
                return None
            elif wordings:
                others += [f"expect possibly {wording}" for wording in wordings]
            else:
                others += self._afresh(fact)
        opening = "expect while pending, " if self._pending else "expect "
        joined = [opening + " and ".join(dict.fromkeys(always))] if always else []
        return joined + others

    def _afresh(self, fact: str) -> list[str]:
        """With no other way to say it, the deciding rules stand for a rule, or else the changes."""
        so_far = run(replace(self._scenario, _passages=self._up_to_here(self._line)))
        of_rules = self._is_of_rules(fact)
        return [f"expect {f}" for f in blessing.facts(so_far) if self._is_of_rules(f) == of_rules]

    def _is_of_rules(self, fact: str) -> bool:
        node = self._parsed(fact)
        return bool(node and isinstance(node.facts[0], nodes.Cited))

    def _wordings(self, fact: str) -> list[str]:
        """What is so in its place, for each way that it goes. Empty if one cannot be worded."""
        found = self._findings(fact)
        wordings = [fact] if any(holds for holds, _ in found) else []
        of_rules = self._is_of_rules(fact)
        for actual in dict.fromkeys(actual for holds, actual in found if not holds):
            instead = _as_script(actual, {w for name in self._players for w in name.split()})
            tries = _affirmed(fact) if of_rules else _rewordings(fact, instead)
            wording = next((each for each in tries if self._holds(each, any)), None)
            if wording is None:
                return []
            wordings.append(wording)
        return list(dict.fromkeys(wordings)) if len(wordings) <= blessing.MOST_OUTCOMES else []

    def _holds(self, fact: str, where: Callable[[Iterable[bool]], bool]) -> bool:
        found = self._findings(fact)
        return bool(found) and where(holds for holds, _ in found)

    def _findings(self, fact: str) -> list[tuple[bool, str]]:
        """How a fact would fare on each branch in this line's place; nothing if it is no fact."""
        if fact not in self._found:
            self._found[fact] = []
            if node := self._parsed(fact):
                probe = replace(self._line, node=node)
                with suppress(InputError):
                    result = run(replace(self._scenario, _passages=self._up_to_here(probe)))
                    findings = (leaf.result.findings.get(probe) for leaf in result._main.leaves)
                    self._found[fact] = [(each.holds, each.actual) for each in findings if each]
        return self._found[fact]

    def _parsed(self, fact: str) -> nodes.Always | None:
        try:
            node = blessing.parsed(self._scenario.game, self._players, fact, self._line.line)
        except Mistake:
            return None
        if type(node) is not nodes.Always:
            return None
        return nodes.WhilePending(node.facts) if self._pending else node

    @cached_property
    def _players(self) -> dict[str, str]:
        return blessing.players_of(self._scenario)

    @cached_property
    def _passage(self) -> Passage:
        return next(p for p in self._scenario._passages if self._line in p.lines + p.expectations)

    def _up_to_here(self, line: Line) -> list[Passage]:
        """The script as far as this expectation, with `line` in its place."""
        passages, here = self._scenario._passages, self._passage
        lines = [line if each is self._line else each for each in here.lines]
        last = replace(here, lines=lines, expectations=[] if self._pending else [line])
        return [*passages[: passages.index(here)], last]


def _rewordings(fact: str, actual: str) -> Iterator[str]:
    """Guesses, the closest first: another number, another ending, and the opposite."""
    words, instead = _words(fact), _words(actual)
    if instead and instead[-1].kind == "number":
        number = actual.split()[-1]
        for word in [word for word in words if word.kind == "number"][-1:]:
            yield fact[: word.column - 1] + number + fact[word.column - 1 + len(word.typed) :]
    for start in range(len(instead)):
        ending = _typed(actual, instead[start:])
        for kept in range(len(words) - 1, 0, -1):
            yield f"{_typed(fact, words[:kept])} {ending}"
    yield from _affirmed(fact)
    for place, negation in product(range(1, len(words)), _NEGATIONS):
        yield f"{_typed(fact, words[:place])} {negation} {_typed(fact, words[place:])}"


def _as_script(actual: str, players: Container[str]) -> str:
    """A finding capitalises the game's terms, and a script does not."""
    return re.sub(r"\w+", lambda w: w[0] if key(w[0]) in players else w[0].lower(), actual)


def _affirmed(fact: str) -> Iterator[str]:
    for word in (word for word in _words(fact) if key(word.typed) in _NEGATIONS):
        yield fact[: word.column - 1] + fact[word.column - 1 + len(word.typed) :].lstrip()


def _words(text: str) -> list[Word]:
    return [word for statement in statements(text) for word in statement.words]


def _typed(text: str, words: Sequence[Word]) -> str:
    return text[words[0].column - 1 : words[-1].column - 1 + len(words[-1].typed)]
