"""What the judge page says of a text: its results under the event's readings, and what is next."""

from collections.abc import Mapping

from rules_text.errors import InputError
from rulesite import _running
from rulesite.web import _submitted
from scenario_dsl import Result, drafts
from scenario_dsl.dialect import Offer
from scenario_dsl.walkthrough import Chance

_MOST_ON_A_PAGE = 20


class Answers:
    def __init__(self, game: str, text: str, readings: Mapping[str, str]) -> None:
        """`readings` are the event's. Those that matter go into `text`, so its link has them."""
        self.readings = readings
        self._run(text)
        # One reading can lead the game to another question.
        for _ in readings:
            questions = self.results[0].questions if self.results else []
            met = {q.id: readings[q.id] for q in questions if q.id in readings and not q.chosen}
            if not met:
                break
            self._run(drafts.with_readings(game, self.text, met))

    def _run(self, text: str) -> None:
        try:
            answers = _answers(text)
        except InputError as error:
            answers = [error]
        self.text = text
        self.errors = [answer for answer in answers if isinstance(answer, InputError)]
        self.results = [answer for answer in answers if isinstance(answer, Result)]
        #: The builder shows the first scenario, so only that one's actions can be offered.
        self.first = answers[0] if isinstance(answers[0], Result) else None
        self.several = len(answers) > 1

    def offers(self) -> dict[str, list[Offer]]:
        """What each player might do after the first outcome, the active player first."""
        if self.first is None:
            return {}
        outcome = self.first.outcomes[0]
        by_player: dict[str, list[Offer]] = {outcome.board.active: []}
        for offer in outcome.walkthrough.offers:
            by_player.setdefault(offer.player, []).append(offer)
        return {player: offers for player, offers in by_player.items() if offers}

    def chances(self) -> list[Chance]:
        """The last defence that can be added to, and each player's last chance to react to it."""
        latest: dict[tuple[str, str], Chance] = {}
        for chance in self.first.outcomes[0].walkthrough.chances if self.first else ():
            if chance.is_next:
                latest[chance.player, chance.doing] = chance
        return [c for c in latest.values() if any(not offer.refusal for offer, _ in c.responses)]


def _answers(text: str) -> list[Result | InputError]:
    _submitted.check_length(text)
    scenarios = _submitted.scenarios_of(text)
    if len(scenarios) > _MOST_ON_A_PAGE:
        message = f"This page runs at most {_MOST_ON_A_PAGE} scenarios at once."
        raise InputError(message, suggestion="Use `rulesite check` for more.")
    return [_running.attempt(scenario) for scenario in scenarios]
