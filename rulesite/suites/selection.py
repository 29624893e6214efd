"""Picks scenarios from a suite by title, tag and cited rule."""

from collections.abc import Sequence

from rules_text.books.plain import is_rule, similar_rules
from rules_text.errors import InputError
from rules_text.model.citations import covers, normalise
from scenario_dsl.loading.scenario import Scenario, named_rules
from scenario_dsl.running.results import Result
from scenario_dsl.syntax.mistakes import did_you_mean
from scenario_dsl.syntax.words import key, tidy
from scenario_dsl.table.dialect import GAMES


class Selection:
    """A scenario must match one value of each kind that is given."""

    def __init__(self, titles: Sequence[str], tags: Sequence[str], rules: Sequence[str]) -> None:
        self._titles = [key(tidy(title)) for title in titles]
        self._tags = {key(tidy(tag)) for tag in tags}
        self._rules = [_real_rule(rule) for rule in rules]
        self._tags_seen: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._titles or self._tags or self._rules)

    def admits(self, scenario: Scenario) -> bool:
        """As far as can be told without running it."""
        self._tags_seen.update(scenario.tags)
        if self._titles and not any(part in key(scenario.title) for part in self._titles):
            return False
        # A mistake may have stopped the reading above its `tags` line.
        unknown = scenario.error is not None and not scenario.tags
        return not self._tags or unknown or any(key(tag) in self._tags for tag in scenario.tags)

    def keeps(self, result: Result) -> bool:
        """Expected rules count too: a trace that stops citing one is the failure to look for."""
        if not self._rules:
            return True
        cited = result.cited.union(rule for _, rule in named_rules(result.scenario))
        return any(covers(rule, citation) for rule in self._rules for citation in cited)

    def advice(self) -> str:
        """For when it has matched nothing."""
        for tag in sorted(self._tags - set(map(key, self._tags_seen))):
            guess = did_you_mean(tag, sorted(self._tags_seen))
            return f"No scenario has the tag “{tag}”. {guess}".strip()
        return "A scenario must match each kind of filter that is given."


def _real_rule(typed: str) -> str:
    rule = normalise(typed)
    if not any(is_rule(game, rule) for game in GAMES):
        similar = [other for game in GAMES for other in similar_rules(game, rule)]
        advice = did_you_mean(rule, similar, "Give a rule's number, such as 17.3.")
        raise InputError(f"There is no rule “{typed}”.", suggestion=advice)
    return rule
