"""What the words of card text refer to, and the current value of each stat. All is read only."""

from typing import Any

from engine.kernel import (
    CannotRule,
    Note,
    Pinned,
    Sum,
    Undetermined,
    bounded,
    holds_between,
    parts_of,
)
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Gap, Why
from engine.redfaction.game import Card, Effect, Game, Occasion, Player
from engine.redfaction.vocabulary import Named, Noun, Phrase, Selector, Stat

# Objects


def is_a(card: Card, words: frozenset[v.Word]) -> bool:
    return not words or words <= {*card.printed.words, *card.printed.attacks}


def describes(game: Game, phrase: Phrase, card: Card) -> bool:
    return phrase.noun in (Noun.CARD, game.kind_of(card)) and is_a(card, phrase.words)


def is_where(where: v.Where | None, base: Player | None, you: Player) -> bool:
    return where is None or (base is not None and (base is you) == (where is v.Where.YOUR_BASE))


def _lies(game: Game, where: v.Where | None, card: Card, you: Player) -> bool:
    card = card.host or card  # A Nano Enhancement is where its character is.
    return card in game.barracks if where is v.Where.BARRACKS else is_where(where, card.holder, you)


def candidates(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    if isinstance(selector, Pinned):
        return [game.pinned[selector]]
    if isinstance(selector, Named):
        return [thing for thing in _named(game, effect, selector) if thing is not None]
    you = effect.controller
    if selector.noun in (Noun.PLAYER, Noun.OPPONENT):
        return game.clockwise_from(you) if selector.noun is Noun.PLAYER else game.opponents(you)
    stacked = (card for card in game.stack if card is not effect.source)
    cards = (*game.characters(), *game.rooms(), *game.attached, *stacked)
    there = (card for card in cards if _lies(game, selector.where, card, you))
    return [card for card in there if describes(game, selector, card)]


def fits(game: Game, thing: Card | Player, need: v.Need) -> bool:
    if isinstance(thing, Player):
        return Noun.PLAYER in need.kinds and not thing.lost
    return (thing.pile.in_play or thing in game.stack) and game.kind_of(thing) in need.kinds


def on_offer(game: Game, effect: Effect, phrase: Phrase, need: v.Need) -> list[Any]:
    """What can be chosen: in "cancel target card", only a card that can be cancelled."""
    return [thing for thing in candidates(game, effect, phrase) if fits(game, thing, need)]


def why_none(effect: Effect, selector: Selector) -> Note:
    if not isinstance(selector, Phrase):
        return Why.NO_SUCH(words=selector)
    target = effect.targets.get(selector)
    return Why.TARGET_GONE(thing=target) if target else Why.NONE_FITS()


def _attack(game: Game, effect: Effect) -> tuple[Card | None, Player | None, Card | None]:
    """The attacker, the defender and the room that a card's text is about."""
    attack, source = game.attack, effect.source
    match effect.occasion:
        case Occasion(v.Moment.TARGETS, card, base):
            return card, base, None
        case Occasion(v.Moment.BUILT, card):
            return None, None, card
    # A room's text is about whoever is in that room, and a Nano Enhancement's about its character.
    if attack is None or effect.host not in (None, attack.attacker):
        return None, None, None
    if source.printed.type is v.CardType.ROOM and attack.room is not source:
        return None, None, None
    return attack.attacker, attack.defender, attack.room


def _named(game: Game, effect: Effect, name: Named) -> list[Any]:
    attacker, defender, room = _attack(game, effect)
    return {
        Named.THIS: [effect.source],
        Named.IT: list(effect.it),
        Named.ATTACHED: [effect.host],
        Named.YOU: [effect.controller],
        Named.ATTACKER: [attacker],
        Named.ROOM: [room],
        Named.DEFENDER: [defender],
    }[name]


# Amounts and conditions


def _having(game: Game, effect: Effect, words: v.StatOf) -> list[Card]:
    found, need = candidates(game, effect, words.card), v.STATS[words.stat]
    if cards := [c for c in found if isinstance(c, Card) and game.kind_of(c) in need.kinds]:
        return cards
    why = Why.NO_STAT(stat=words.stat.upper(), things=found, what=need.what)
    raise Undetermined(why if found else why_none(effect, words.card))


def _last_stat(card: Card, stat: Stat) -> int | None:
    return None if card.pile.in_play else card.last_stats.get(stat)


def _stat(game: Game, card: Card, stat: Stat) -> int:
    last = _last_stat(card, stat)
    return current(game, card, stat).total if last is None else last


def amount(game: Game, effect: Effect, words: v.Amount) -> int:
    match words:
        case v.StatOf(stat):
            return sum(_stat(game, card, stat) for card in _having(game, effect, words))
        case v.NumberOf(things):
            return len(candidates(game, effect, things))
    return words


def holds(game: Game, effect: Effect, condition: v.Condition) -> bool:
    if isinstance(condition, v.Comparison):
        left, right = (amount(game, effect, side) for side in (condition.left, condition.right))
        return holds_between(left, condition.relation, right)
    found = candidates(game, effect, condition.card)
    return any(isinstance(card, Card) and is_a(card, condition.words) for card in found)


def explain(game: Game, effect: Effect, words: v.Amount | v.Condition) -> None:
    """Record what an amount or a condition rests on, where the board does not show it."""
    rule = effect.source.rule
    for part in (part for part in parts_of(words) if isinstance(part, v.StatOf)):
        for card in _having(game, effect, part):
            last = _last_stat(card, part.stat)
            if last not in (None, dict(card.printed.stats).get(part.stat)):
                game.record(Gap.LAST_KNOWN(rule, stat=part.stat.upper(), gone=card, value=last))


# Stats


def current(game: Game, card: Card, stat: Stat) -> Sum:
    printed = dict(card.printed.stats)
    if stat is not Stat.DAMAGE and stat not in printed:
        raise CannotRule(
            f"The result depends on the {stat.upper()} of {card}. Give it on the card."
        )
    start, label = printed.get(stat, 0), "printed"
    terms: list[tuple[int, object]] = []
    for modifier in (modifier for modifier in card.modifiers if modifier.stat is stat):
        if modifier.sets:
            start, label, terms = modifier.amount, f"set by {modifier.source}", []
        else:
            terms.append((modifier.amount, modifier.source))
    terms += continuous_changes(game, card, stat)
    return Sum(start, label, terms, bounded(start + sum(term for term, _ in terms)))


def continuous_changes(game: Game, card: Card, stat: Stat) -> list[tuple[int, object]]:
    """What text that always applies adds to a stat. An unknown room's text shows when entered."""
    return [
        (added, source)
        for source in (*game.rooms(), *game.attached)
        if source.definition
        for text in source.definition.text(v.Continuous)
        if text.modifier.stat is stat and (added := _added(game, source, text, card)) is not None
    ]


def _added(game: Game, source: Card, text: v.Continuous, card: Card) -> int | None:
    """A stat that the text itself reads is taken with all that changes it, other than this text."""
    effect, modifier = game.effect_of(source), text.modifier
    if (source, text) in game.working_out or card not in candidates(game, effect, text.subject):
        return None
    effect.name_it([card])
    game.working_out.add((source, text))
    try:
        applies = text.condition is None or holds(game, effect, text.condition)
        return modifier.sign * amount(game, effect, modifier.amount) if applies else None
    except Undetermined:
        return None
    finally:
        game.working_out.remove((source, text))
