"""Why a modifier that players may count on does not apply, and by which rules one does."""

from collections.abc import Callable, Iterator

from engine.kernel import Note
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Why
from engine.kravestorm.queries import values
from engine.kravestorm.queries.values import Subject, Wanted
from engine.kravestorm.state import Game, GameObject, InForce, Viewpoint
from engine.kravestorm.vocabulary import Keyword


def explain_inactive(
    game: Game, subject: Subject, wanted: Wanted, counts: Callable[[InForce], bool] = bool
) -> None:
    for note in switched_off(game, subject, wanted, counts):
        game.record(note)


def switched_off(
    game: Game, subject: Subject, wanted: Wanted, counts: Callable[[InForce], bool] = bool
) -> Iterator[Note]:
    """The continuous abilities that would apply here if their cards were not switched off."""
    frozen = [effect.view.source for effect in game.frozen.get(subject, ())]
    for source, ability in values.abilities(game, v.Continuous):
        if not wanted(ability.modifier) or source in frozen or values.works_when_not_ready(ability):
            continue
        if not values.inactive(game, source):
            continue
        effect = values.applied(game, Viewpoint(source, source.controller), ability, subject)
        if effect and counts(effect) and (why := values.inactive(game, source, ability)):
            rules = "16.3.6" if source.is_kraver and not source.is_ready else ""
            rules += " 16.4.2" if rules and game.attack and game.attack.source is source else ""
            yield Aside.DOES_NOT_APPLY(rules, card=source, why=why)


def explain_lack(game: Game, subject: Subject, *modifiers: v.Modifier | None) -> None:
    """As `explain_inactive`, for decrees and keywords. It also tells of a keyword that is lost."""

    def counts(effect: InForce) -> bool:
        return values.binds(game, effect, game.agent)

    explain_inactive(
        game, subject, lambda modifier: values.unlimited(modifier) in modifiers, counts
    )
    for keyword in modifiers:
        if isinstance(keyword, Keyword) and (by := values.lost(game, subject, keyword)):
            game.record(Aside.KEYWORD_LOST("28.4.1 2.1", card=subject, keyword=keyword, source=by))


def source_rules(effects: list[InForce]) -> str:
    """The rules by which continuous abilities apply."""
    sources = (effect.view.source for effect in effects if effect.continuous)
    return " ".join(
        "16.3.3 16.3.1" if source.is_kraver else "28.4.2 23.3.1" if source.host else "28.4.2"
        for source in sources
        if source
    )


def lacks(game: Game, card: GameObject, keyword: Keyword, rules: str) -> Note:
    """The reason that a keyword which a card does not have cannot be used."""
    if by := values.lost(game, card, keyword):
        return Why.HAS_LOST(rules, card=card, keyword=keyword, source=by)
    return Why.LACKS(rules, card=card, keyword=keyword)
