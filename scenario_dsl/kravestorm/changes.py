"""What differs between two boards, in clauses that a judge can read out."""

from collections.abc import Iterator

from engine.kernel.trace import Event, listed
from engine.kravestorm import Game, decks, nekthar, values
from engine.kravestorm.events import Change, Flow
from engine.kravestorm.objects import Card, GameObject, Player
from engine.kravestorm.verbs.lasting import described
from engine.kravestorm.vocabulary import Position, Stat, Zone
from engine.kravestorm.vocabulary.words import PERMANENTS

_ENDS_GAME, _WORTH_SAYING, _MINOR = range(3)
Clause = tuple[int, str]


def between(start: Game, end: Game) -> list[Clause]:
    negated = [step.note for step in end.trace.steps if step.note.event is Change.NEGATES]
    clauses = [*((_WORTH_SAYING, str(note)) for note in negated), *_moves(start, end)]
    turned = _cards_that(end, Change.TURNED) | _cards_that(end, Change.ENTERS)
    for before, after in zip(start.cards, end.cards, strict=True):
        if after.now.in_play:
            clauses += _in_play(start, end, before.now, after.now, turned)
    for was, player in zip(start.players, end.players, strict=True):
        clauses += _of_player(end, was, player)
    if end.winner:
        clauses.append((_ENDS_GAME, f"{end.winner} wins"))
    elif (start.active.name, start.phase) != (end.active.name, end.phase):
        clauses.append((_MINOR, f"it is now {end.active}'s {end.phase}"))
    return clauses


def _cards_that(game: Game, event: Event) -> set[Card]:
    return {step.note.facts["card"].card for step in game.trace.steps if step.note.event is event}


def _moves(start: Game, end: Game) -> Iterator[Clause]:
    """Cards that went the same way share a clause."""
    destroyed = _cards_that(end, Change.DESTROYED)
    played = _cards_that(end, Flow.PLAYS)
    groups: dict[tuple[int, str, str, str], list[GameObject]] = {}
    for before, after in zip(start.cards, end.cards, strict=True):
        was, now = before.now, after.now
        if was.zone is not now.zone and not (now.zone is Zone.GONE and after.owner.lost):
            groups.setdefault(_way(was, now, after in destroyed, after in played), []).append(now)
    for (rank, lead, one, many), cards in groups.items():
        named = listed(decks.counted(cards))
        yield rank, f"{lead}{named}{many if len(cards) > 1 else one}"


def _way(
    was: GameObject, now: GameObject, destroyed: bool, played: bool
) -> tuple[int, str, str, str]:
    """A clause's rank, the words before the cards, and those after one card and after several."""
    holder, zone = now.controller, now.zone
    if was.zone is Zone.DECK and zone is Zone.HAND:
        return _WORTH_SAYING, f"{holder} draws ", "", ""
    if now.zone is Zone.UPGRADES:
        return _WORTH_SAYING, "", f" is attached to {now.host}", f" are attached to {now.host}"
    if now.in_play:
        return _WORTH_SAYING, "", f" enters {holder}'s {zone}", f" enter {holder}'s {zone}"
    # An Action or a Whisper that was played goes where it always does.
    rank = _MINOR if played and now.definition.type not in PERMANENTS else _WORTH_SAYING
    if zone is Zone.BURIED or (destroyed and zone is Zone.DISCARD):
        fate = "buried" if zone is Zone.BURIED else "destroyed"
        return rank, "", f" is {fate}", f" are {fate}"
    where = "out of the game" if zone is Zone.GONE else f"to {holder}'s {zone}"
    return rank, "", f" goes {where}", f" go {where}"


def _in_play(
    start: Game, end: Game, was: GameObject, now: GameObject, turned: set[Card]
) -> Iterator[Clause]:
    said: list[Clause] = []
    before = was.hp if was.in_play else now.ceiling
    if now.hp != before:
        said.append((_WORTH_SAYING, f"goes from {before} to {now.hp} HP"))
    if now.position is not was.position:
        routine = now.position is Position.EXHAUSTED and was.is_ready and now.card not in turned
        routine |= now.is_ready and now.zone is Zone.NEKTHERIES and now.card not in turned
        said.append((_MINOR if routine else _WORTH_SAYING, f"is {now.position}"))
    elif now.attacks and now.is_ready:
        said.append((_WORTH_SAYING, "is still Ready"))
    if was.in_play and was.controller.name != now.controller.name:
        said.append((_WORTH_SAYING, f"is controlled by {now.controller}"))
    if was.host and now.host and was.host.card.number != now.host.card.number:
        said.append((_WORTH_SAYING, f"is attached to {now.host}"))
    if now.flipped != was.flipped:
        said.append((_WORTH_SAYING, "is flipped"))
    if was.in_play and now.ceiling != was.ceiling:
        said.append((_WORTH_SAYING, f"has a maximum of {now.ceiling} HP"))
    attack = values.current(end, now, Stat.ATTACK)
    if now.is_kraver and attack != values.current(start, was, Stat.ATTACK):
        said.append((_WORTH_SAYING, f"has {attack} attack"))
    earlier = {str(described(effect)) for effect in was.lasting}
    for effect in now.lasting:
        shown_above = getattr(effect.modifier, "stat", None) in (Stat.ATTACK, Stat.MAX_HP)
        if str(described(effect)) not in earlier:
            said.append((_MINOR if shown_above else _WORTH_SAYING, str(described(effect))))
    for rank in (_WORTH_SAYING, _MINOR):
        if parts := [words for its_rank, words in said if its_rank == rank]:
            yield rank, f"{now} {listed(parts)}"


def _of_player(end: Game, was: Player, player: Player) -> Iterator[Clause]:
    if player.lost and not end.winner:
        yield _WORTH_SAYING, f"{player} is out of the game"
        return
    if +was.nekthar != +player.nekthar:
        gained = player.nekthar.total() > was.nekthar.total()
        yield (
            _WORTH_SAYING if gained else _MINOR,
            f"{player} has {nekthar.shown(player.nekthar)} unspent",
        )
    if _reordered(was.garrison, player.garrison):
        yield _MINOR, f"{player}'s Garrison runs {', '.join(map(str, player.garrison))}"
    if player.deck and not player.deck[0].shuffled and _reordered(was.deck, player.deck):
        yield _MINOR, f"{player}'s Deck starts {', '.join(map(str, player.deck[:4]))}"


def _reordered(before: list[GameObject], after: list[GameObject]) -> bool:
    places = {card.card.number: place for place, card in enumerate(before)}
    order = [places.get(card.card.number, len(before)) for card in after]
    return order != sorted(order) or order.count(len(before)) > 1
