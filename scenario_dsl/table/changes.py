"""What differs between two boards: as clauses for a verdict, and as facts for `--bless`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.kernel import CannotRule, Pile, counted, listed, so_many_counters
from scenario_dsl.syntax.words import key
from scenario_dsl.table.dialect import Clause, Rank
from scenario_dsl.table.references import name_of

if TYPE_CHECKING:
    from scenario_dsl.table.table import TabletopTable

    Table = TabletopTable[Any]


class Difference(NamedTuple):
    clause: Clause
    #: As each would follow `expect`.
    facts: list[str]


def differences(start: Table, end: Table) -> Iterator[Difference]:
    game = end.game
    yield from end.own_differences(start)
    yield from _moves(start, end)
    for was, card in zip(start.game.cards, game.cards, strict=False):
        if card.definition and card.pile.in_play:
            with suppress(CannotRule):  # What depends on unknown cards goes unsaid.
                yield from _of_card(start, end, was, card)
    for before, player in zip(start.game.players, game.players, strict=True):
        yield from _of_player(start, end, before, player)
    if game.over:
        said = f"{game.winner} wins" if game.winner else "the game is drawn"
        fact = f"{name_of(game.winner)} wins" if game.winner else said
        yield Difference(Clause(Rank.ENDS_GAME, said, {"game": "the game goes on"}), [fact])
    elif start.moment() != end.moment():
        rank = Rank.MINOR if start.steps()[0] == end.steps()[0] else end.moving_on
        fact = f"turn {name_of(game.active)}, {end.steps()[0]}"
        yield Difference(Clause(rank, f"it is now {end.moment()}"), [fact])


def _pile_words(pile: Pile[Any]) -> str:
    return f"{name_of(pile.holder)}'s {key(pile.name)}" if pile.holder else f"the {key(pile.name)}"


def _moves(start: Table, end: Table) -> Iterator[Difference]:
    """Cards that went the same way share a clause."""
    groups: dict[tuple[Rank, str, str, str], list[Any]] = {}
    earlier = start.game.cards
    for card in end.game.cards:
        was = earlier[card.number] if card.number < len(earlier) else None
        moved = was is None or _place(start, was) != _place(end, card)
        if moved and (way := end.way(was, card)):
            groups.setdefault(way, []).append(card)
    for (rank, lead, one, many), cards in groups.items():
        text = f"{lead}{listed(counted(cards))}{many if cards[1:] else one}"
        stays: dict[Hashable, str] = {
            card.number: f"{card} stays {start.whereabouts(earlier[card.number])}"
            for card in cards
            if card.definition and card.number < len(earlier)
        }
        facts = list(dict.fromkeys(fact for card in cards if (fact := _lies(end, card))))
        yield Difference(Clause(rank, text, stays), facts)


def _place(table: Table, card: Any) -> Hashable:
    return (table.whereabouts(card), card.host and card.host.number)


def _lies(table: Table, card: Any) -> str | None:
    if card.definition is None:
        known = table.is_named(card.pile) and not card.host
        return f"{_pile_words(card.pile)} has {len(card.pile)} cards" if known else None
    name = table.names.written(card)
    if card.host:
        return f"{name} is {table.upon} {table.names.written(card.host)}"
    return f"{name} in {_pile_words(card.pile)}" if table.is_named(card.pile) else f"{name} is gone"


def _of_card(start: Table, end: Table, was: Any, card: Any) -> Iterator[Difference]:
    if not was.pile.in_play:
        return
    name = end.names.written(card)
    yield from _figures(start, end, was, card, name)
    before, now = start.traits(was), end.traits(card)
    for trait in (trait for trait in now if trait not in before):
        yield _said(end, card, trait, f"{card} {trait}", f"{name} {trait}")
    for trait in (trait for trait in before if trait not in now):
        verb, _, rest = trait.partition(" ")
        said, fact = ("is no longer", "is not") if verb == "is" else ("no longer has", "has no")
        yield _said(end, card, trait, f"{card} {said} {rest}", f"{name} {fact} {rest}")
    old, new = start.counters(was), end.counters(card)
    for kind in {**old, **new}:
        if (count := new.get(kind, 0)) != old.get(kind, 0):
            words = f"has {count} {kind} counter{'s' * (count != 1)}"
            said = f"{card} has {so_many_counters(count, kind)}"
            yield _said(end, card, "counters", said, f"{name} {words}")


def _said(table: Table, card: Any, about: str, text: str, fact: str) -> Difference:
    return Difference(Clause(table.rank(card, about), text), [fact])


def _figures(start: Table, end: Table, was: Any, now: Any, name: str) -> Iterator[Difference]:
    before = start.figures(was)
    for stat, value in end.figures(now).items():
        if (old := before.get(stat, value)) != value:
            said = f"{now} goes from {old} to {value} {stat}"
            stays: dict[Hashable, str] = {(name, stat): f"{now} stays on {old} {stat}"}
            yield Difference(
                Clause(end.rank(now, stat), said, stays), [f"{name} has {stat} {value}"]
            )


def _of_player(start: Table, end: Table, was: Any, player: Any) -> Iterator[Difference]:
    name = name_of(player)
    yield from _figures(start, end, was, player, name)
    if player.lost and not end.game.over:
        clause = Clause(Rank.WORTH_SAYING, f"{player} is out of the game")
        yield Difference(clause, [f"{name} loses"])
