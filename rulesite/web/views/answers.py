"""What the judge page says of a text: its results under the event's readings, and what is next."""

from collections.abc import Mapping
from dataclasses import replace

from rules_text.errors import InputError
from rulesite.web.views import submitted
from scenario_dsl import Result, editing
from scenario_dsl.running import ruling_words
from scenario_dsl.running.walkthrough import Opportunity
from scenario_dsl.table.table import Offer

_MOST_ON_A_PAGE = 20


class Answers:
    def __init__(self, game: str, text: str, readings: Mapping[str, str], wanted: int = 1) -> None:
        """`readings` are the event's. Those that matter go into `text`, so its link has them.

        `wanted` is the number of the outcome to look at.
        """
        self._game, self._wanted = game, wanted
        #: The game that the text is for, if it is not this page's.
        self.other_game = ""
        self.readings = readings
        self._run(text)
        # One reading can lead the game to another question.
        for _ in readings:
            questions = self.results[0].questions if self.results else []
            met = {q.id: readings[q.id] for q in questions if q.id in readings and not q.chosen}
            if not met:
                break
            self._run(editing.with_readings(game, self.text, met))

    def _run(self, text: str) -> None:
        try:
            answers = self._answers(text)
        except InputError as error:
            answers = [error]
        self.text = text
        self.errors = [answer for answer in answers if isinstance(answer, InputError)]
        self.results = [answer for answer in answers if isinstance(answer, Result)]
        #: The builder shows the first scenario, so only that one's actions can be offered.
        self.first = answers[0] if isinstance(answers[0], Result) else None
        self.several = len(answers) > 1

    def _answers(self, text: str) -> list[Result | InputError]:
        submitted.check_length(text)
        scenarios = submitted.scenarios_of(text)
        if scenarios[0].game != self._game:
            self.other_game = scenarios[0].game
            raise InputError("This scenario is for another game, which has a page of its own.")
        if len(scenarios) > _MOST_ON_A_PAGE:
            message = f"This page runs at most {_MOST_ON_A_PAGE} scenarios at once."
            raise InputError(message, suggestion="Use `rulesite check` for more.")
        return [ruling_words.attempt(scenario) for scenario in scenarios]

    @property
    def shown(self) -> int:
        """The place among the first result's outcomes of the one that the actions follow."""
        count = len(self.first.outcomes) if self.first else 0
        return self._wanted - 1 if 0 < self._wanted <= count else 0

    def offers(self) -> dict[str, list[Offer]]:
        """What each player might do next, the active player first."""
        if self.first is None:
            return {}
        outcome = self.first.outcomes[self.shown]
        # A reaction is judged at its own moment, and not again once the attack is over.
        judged = {(offer.player, offer.label) for c in self.chances() for offer, _ in c.responses}
        by_player: dict[str, list[Offer]] = {outcome.board.active: []}
        for offer in outcome.walkthrough.offers:
            if not (offer.refusal and (offer.player, offer.label) in judged):
                by_player.setdefault(offer.player, []).append(offer)
        return {player: offers for player, offers in by_player.items() if offers}

    def chances(self) -> list[Opportunity]:
        """The last defence that can be added to, and each player's last chance to react to it.

        Each has the responses that are legal then, and those that are legal neither then nor next.
        """
        if self.first is None:
            return []
        walkthrough = self.first.outcomes[self.shown].walkthrough
        latest = {(c.player, c.doing): c for c in walkthrough.chances if c.is_next}
        later = {(offer.player, offer.label) for offer in walkthrough.offers if not offer.refusal}
        chances = (
            replace(c, responses=[r for r in c.responses if not _is_for_later(r[0], later)])
            for c in latest.values()
        )
        return [chance for chance in chances if chance.responses]


def _is_for_later(offer: Offer, legal_next: set[tuple[str, str]]) -> bool:
    return bool(offer.refusal) and (offer.player, offer.label) in legal_next
