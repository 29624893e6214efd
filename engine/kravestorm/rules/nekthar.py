"""Producing Nekthar (12.2, 22.3), the Alpha's burial (22.5) and Hijack (29.2)."""

from collections import Counter
from collections.abc import Iterable

from engine.kernel import CannotRule, Note
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, occurrences, precedence, stats, values
from engine.kravestorm.rules import deck_and_hand, game_end, replacements, status, triggers, zones
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state import Game, GameObject, Player, Thing
from engine.kravestorm.vocabulary import (
    ANY_TYPE,
    GENERIC,
    NEKTHERIES,
    CardType,
    Decree,
    Happening,
    Position,
    Stat,
    Zone,
)


def shown(nekthar: Counter[str]) -> v.Nekthar:
    return v.Nekthar(tuple(sorted((+nekthar).items())))


def _own_output(game: Game, nekthery: GameObject, burying: bool = False) -> Counter[str]:
    """Any more or less is of the first type printed, unless the effect names one."""
    amounts = nekthery.definition.produces.amounts
    made = Counter(dict(amounts))
    if amounts:
        first = amounts[0][0]
        for effect in stats.added_to(game, nekthery, Stat.PRODUCTION, made):
            made[precedence.kind_of(effect) or first] += effect.amount
        made = +made
        made[first] += 1 if burying else 0
    return made


def outputs(game: Game, nektheries: Iterable[GameObject]) -> Counter[str]:
    return sum((output(game, nekthery) for nekthery in nektheries), Counter())


def _explain_output(game: Game, nekthery: GameObject) -> None:
    stat = Stat.PRODUCTION
    explanations.explain_inactive(game, nekthery, stats.changes_to(stat))
    if (shown := stats.breakdown(game, nekthery, stat)).terms:
        game.record(Aside.COST_CHANGED("2.1 12.2.3", stat=stat, card=nekthery, sum=shown))
    if values.negated(game, nekthery):
        game.record(Gap.NEGATED_NEKTHERY("3.5.19 12.2.3", card=nekthery))


def output(game: Game, nekthery: GameObject, burying: bool = False) -> Counter[str]:
    """What a Nekthery would produce for its controller."""
    made = _own_output(game, nekthery, burying)
    event = occurrences.now(game, Happening.PRODUCES, nekthery.controller, made.total(), nekthery)
    chain = replacements.applicable(game, [event]) if made else []
    if not chain:
        return made
    # Which goes first is the active player's choice, so only the lesser result can be counted on.
    least = min(replacements.left_by(game, o, made.total()) for o in (chain, chain[::-1]))
    return _resized(made, least, nekthery)


def _resized(made: Counter[str], total: int, source: Thing) -> Counter[str]:
    if total and total != made.total() and len(made) > 1:
        raise CannotRule(f"{source} makes several types of Nekthar. No rule says which is changed.")
    if total == made.total():
        return made
    return Counter(dict.fromkeys(made, total)) if total else Counter()


def as_replaced(game: Game, player: Player, made: Counter[str], by: Thing) -> Counter[str]:
    """The Nekthar that is really produced, once replacements have applied."""

    def again(total: int) -> int:
        return as_replaced(game, player, Counter({GENERIC: total}), by).total()

    with game.acting(by):
        total = replacements.changed(game, Happening.PRODUCES, player, made.total(), again)
    return made if total is None else _resized(made, total, by)


def cannot_produce(game: Game, player: Player, nekthery: GameObject) -> list[Note]:
    if nekthery.definition.type not in NEKTHERIES:
        return [Why.NOT_A_NEKTHERY("12.2.1 12.1.2", card=nekthery)]
    reasons = legality.not_controlled(player, nekthery, "12.2.1")
    if not nekthery.is_ready:
        reasons.append(Why.NOT_READY("12.2.4 12.2.1", card=nekthery, position=nekthery.position))
    reasons += values.forbidden(game, nekthery, Decree.CANNOT_BE_EXHAUSTED, "12.2.4", by=player)
    return reasons + barren(game, player, nekthery)


def barren(game: Game, player: Player, source: GameObject) -> list[Note]:
    """Why a player can get no Nekthar from a card."""
    bound = dict.fromkeys((source, player.capital))
    return [why for one in bound for why in values.forbidden(game, one, Decree.CANNOT_PRODUCE)]


def usable(game: Game, player: Player) -> list[GameObject]:
    """A player's Nektheries that could produce now."""
    return [card for card in player.nektheries if not cannot_produce(game, player, card)]


def cannot_bury(
    game: Game, player: Player, card: GameObject, *, playing: bool = False
) -> list[Note]:
    """Why a card cannot be buried for an Alpha. `playing` means that it is the card paid for."""
    if card.zone is not Zone.HAND or card.controller is not player:
        return [Why.NOT_IN_HAND("22.5.2", card=card, player=player)]
    if (playing or card.pending) and not game.reads_otherwise(Question.PENDING_CARD_IN_HAND):
        return [Why.ALREADY_PLAYED("13.3.5 22.5.2", card=card)]
    return zones.cannot_leave(game, card, Removal.BURIED)


def produce(
    game: Game,
    player: Player,
    nekthery: GameObject,
    burying: GameObject | None = None,
    *,
    hijacked: bool = False,
) -> Counter[str]:
    """Exhaust a Nekthery for its Nekthar, which is returned as well as added to the player's."""
    made = _own_output(game, nekthery, burying is not None)
    _explain_output(game, nekthery)
    off_turn = player is not game.active
    if hijacked:
        made = Counter({ANY_TYPE: made.total()})
        rules = "29.2(hijack)" + (" 22.5.10" if nekthery.is_alpha else "")
    else:
        rules = "12.2.1 12.2.3 22.3.1" + (" 12.2.2 22.3.2" if off_turn else "")
    if burying:
        again = player.uses(f"burial {nekthery.card.number}", "22.5.8")
        rules = f"22.5.2 22.5.7 {'22.5.9' if off_turn else ''} {again} {rules}"
    made = as_replaced(game, player, made, nekthery)
    player.nekthar += made
    event = Change.PRODUCES if burying or hijacked else Flow.PRODUCES
    note = event(rules, player=player, card=nekthery, nekthar=shown(made))
    own = triggers.own_watchers(game, nekthery, Happening.PRODUCES)
    with game.doing(game.doer if hijacked else None):
        if not status.exhaust_as_a_cost(game, nekthery, note):
            game.record(Flow.PRODUCES_UNTURNED(rules, card=nekthery, nekthar=shown(made)))
        if made.total():
            seen_by = triggers.including(triggers.watchers(game, Happening.PRODUCES), own)
            triggers.notice(
                game, Happening.PRODUCES, player, made.total(), by=nekthery, seen_by=seen_by
            )
    if burying:
        with game.doing(None):
            _bury_for_alpha(game, player, burying)
    return made


def _bury_for_alpha(game: Game, player: Player, card: GameObject) -> None:
    if card.is_unknown:
        raise CannotRule(f"What {player} draws depends on the card buried (22.5.4). Name it.")
    kind = card.definition.type
    rules = "22.5.3 25.6.1" if kind is CardType.WHISPER else "22.5.3"
    zones.remove(game, [card], Removal.BURIED, rules)
    if kind is CardType.WHISPER:
        deck_and_hand.draw(game, player, 2, "22.5.5 25.6.2 22.5.6")
    elif kind in NEKTHERIES:
        deck_and_hand.draw(game, player, 1, "22.5.4 22.5.6")
    game_end.check_losses(game)  # An empty Deck loses there and then, even while paying (4.2).


def hijack(game: Game, player: Player, nekthery: GameObject) -> bool:
    if reasons := values.forbidden(game, nekthery, Decree.CANNOT_BE_EXHAUSTED):
        game.record(Aside.STAYS_TURNED(card=nekthery, position=nekthery.position, reasons=reasons))
    if reasons or not nekthery.is_ready or player.lost:
        return False
    if reasons := barren(game, player, nekthery):
        game.record(Aside.NO_NEKTHAR("29.2(hijack)", player=player, reasons=reasons))
        note = Change.TURNED("29.2(hijack)", card=nekthery, position=Position.EXHAUSTED)
        status.set_position(game, nekthery, Position.EXHAUSTED, note)
        return True
    burying = None
    if nekthery.is_alpha and player.burial:
        burying, player.burial = player.burial, None
        if burying.became:
            game.record(Aside.NEW_OBJECT("22.5.10 9.1.5", card=burying, zone=burying.zone))
            burying = None
    produce(game, player, nekthery, burying, hijacked=True)
    return True
