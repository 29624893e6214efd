"""What differs between two boards, in clauses that a judge can read out."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from engine.kernel import CannotRule, Event, listed
from engine.kravestorm import Game
from engine.kravestorm.effects.lasting import described, span, swept
from engine.kravestorm.queries import values
from engine.kravestorm.rules import decks, nekthar
from engine.kravestorm.state.events import Aside, Change, Flow
from engine.kravestorm.state.objects import Card, GameObject, InForce, Player
from engine.kravestorm.vocabulary import CardType, Happening, Position, Stat, Zone
from scenario_dsl.table.dialect import Clause, Rank

_SPENT_IN = {CardType.ACTION: (Zone.DISCARD,), CardType.WHISPER: (Zone.BURIED, Zone.DISCARD)}


def between(start: Game, end: Game) -> list[Clause]:
    negations = [step.note for step in end.trace.steps if step.note.event is Change.NEGATES]
    clauses = [*(Clause(Rank.WORTH_SAYING, str(note)) for note in negations), *_moves(start, end)]
    turned = _cards_that(end, Change.TURNED, Change.ENTERS, Change.PROGRESSES)
    left = _cards_that(end, Change.DESTROYED, Change.RETURNED, Change.MOVED, Change.FOLLOWS)
    for before, after in zip(start.cards, end.cards, strict=True):
        if after.now.in_play:
            came_back = before.now.in_play and after in left
            said = [
                *[(Rank.WORTH_SAYING, "leaves play and comes back")] * came_back,
                *_state(before.now, after.now, after in turned),
                *_values(start, end, before, after),
            ]
            clauses += _about(before.now, after.now, said)
    clauses += [*_foiled(end), *_still_to_come(start, end)]
    for was, player in zip(start.players, end.players, strict=True):
        clauses += _of_player(end, was, player)
    if end.winner:
        by_tiebreak = any(step.note.event is Flow.TIEBREAK for step in end.trace.steps)
        wins = f"{end.winner} wins{' on the tiebreakers' * by_tiebreak}"
        clauses.append(Clause(Rank.ENDS_GAME, wins, {"game": "the game goes on"}))
    elif (start.active.name, start.phase) != (end.active.name, end.phase):
        clauses.append(Clause(Rank.MINOR, f"it is now {end.active}'s {end.phase}"))
    return clauses


def _foiled(end: Game) -> Iterator[Clause]:
    """What was meant to happen and did not, which no difference between the boards shows."""
    said = []
    for note in (step.note for step in end.trace.steps):
        if note.event in (Aside.ALL_TARGETS_LOST, Aside.RESPONSE_WITHOUT_TARGETS):
            said.append(f"{note.facts['effect']} has no target left")
        elif note.event is Aside.REPLACED and note.facts["happening"] is Happening.DESTROYED:
            card = note.facts["subject"]
            said += [f"{card} stays in play"] * card.in_play
    return (Clause(Rank.ASIDE, words) for words in dict.fromkeys(said))


def _still_to_come(start: Game, end: Game) -> Iterator[Clause]:
    """What shows on no card in play: effects on players and on cards to come, and delayed ones."""
    earlier = set(_in_store(start))
    for words in dict.fromkeys(() if end.winner else _in_store(end)):
        if words not in earlier:
            yield Clause(Rank.WORTH_SAYING, words)


def _subject(card: GameObject, effect: InForce) -> object:
    return swept(effect) if effect.sweeps else values.spoken_of(card, effect.modifier)


def _in_store(game: Game) -> Iterator[str]:
    for card in (card.now for card in game.cards):
        for effect in card.lasting:
            if (subject := _subject(card, effect)) is not card or not card.in_play:
                yield f"{subject} {described(effect)}{span(effect)}"
    for later in game.delayed:
        yield f"{later.effect} is still to come"


def _cards_that(game: Game, *events: Event) -> set[Card]:
    return {step.note.facts["card"].card for step in game.trace.steps if step.note.event in events}


def _as_it_was(card: GameObject) -> dict[Hashable, str]:
    if card.is_unknown or card.zone is Zone.DECK:
        return {}
    if card.in_play and card.has_hp:
        status = "" if card.is_capital else f"{card.position} "
        return {card.card.number: f"{card} stays {status}on {card.hp} HP"}
    where = "as it is" if card.in_play else f"in the {card.zone}"
    return {card.card.number: f"{card} stays {where}"}


def _moves(start: Game, end: Game) -> Iterator[Clause]:
    """Cards that went the same way share a clause."""
    destroyed, played = _cards_that(end, Change.DESTROYED), _cards_that(end, Flow.PLAYS)
    groups: dict[tuple[Rank, str, str, str], list[GameObject]] = {}
    for before, after in zip(start.cards, end.cards, strict=True):
        was, now = before.now, after.now
        sent_back = after in played and now.zone is Zone.HAND
        moved = was.zone is not now.zone or sent_back
        if moved and not (now.zone is Zone.GONE and after.owner.lost):
            # An Action or a Whisper that was played goes where it always does.
            spent = after in played and now.zone in _SPENT_IN.get(after.definition.type, ())
            rank = Rank.MINOR if spent else Rank.WORTH_SAYING
            groups.setdefault((rank, *_way(was, now, after in destroyed)), []).append(was)
    for (rank, lead, one, many), cards in groups.items():
        text = f"{lead}{listed(decks.counted(cards))}{many if len(cards) > 1 else one}"
        yield Clause(rank, text, {k: v for card in cards for k, v in _as_it_was(card).items()})


def _way(was: GameObject, now: GameObject, destroyed: bool) -> tuple[str, str, str]:
    """The words before the cards, and those after one card and after several."""
    holder, zone = now.controller, now.zone
    if was.zone is Zone.DECK and zone is Zone.HAND:
        return f"{holder} draws ", "", ""
    if zone is Zone.UPGRADES:
        return "", f" is attached to {now.host}", f" are attached to {now.host}"
    if now.in_play:
        return "", f" enters {holder}'s {zone}", f" enter {holder}'s {zone}"
    if zone is Zone.BURIED or (destroyed and zone is Zone.DISCARD):
        fate = "buried" if zone is Zone.BURIED else "destroyed"
        return "", f" is {fate}", f" are {fate}"
    where = "out of the game" if zone is Zone.GONE else f"to {holder}'s {zone}"
    return "", f" goes {where}", f" go {where}"


def _about(was: GameObject, now: GameObject, said: list[tuple[Rank, str]]) -> Iterator[Clause]:
    for rank in (Rank.WORTH_SAYING, Rank.MINOR):
        if parts := [words for its_rank, words in said if its_rank is rank]:
            yield Clause(rank, f"{now} {listed(parts)}", _as_it_was(was))


def _state(was: GameObject, now: GameObject, turned: bool) -> Iterator[tuple[Rank, str]]:
    before = was.hp if was.in_play else now.ceiling
    if now.hp != before:
        yield Rank.WORTH_SAYING, f"goes from {before} to {now.hp} HP"
    if now.position is not was.position:
        # Being Exhausted to attack or to pay, or readying as a Nekthery, surprises nobody.
        usual = now.position is Position.EXHAUSTED or now.zone is Zone.NEKTHERIES
        yield Rank.MINOR if usual and not turned else Rank.WORTH_SAYING, f"is {now.position}"
    elif now.attacks and now.is_ready:
        yield Rank.WORTH_SAYING, "is still Ready"
    if was.in_play and was.controller.name != now.controller.name:
        yield Rank.WORTH_SAYING, f"is controlled by {now.controller}"
    if was.host and now.host and was.host.card.number != now.host.card.number:
        yield Rank.WORTH_SAYING, f"is attached to {now.host}"
    if now.flipped != was.flipped:
        yield Rank.WORTH_SAYING, "is flipped" if now.flipped else "is flipped back"


def _values(start: Game, end: Game, before: Card, after: Card) -> Iterator[tuple[Rank, str]]:
    was, now = before.now, after.now
    if was.in_play and now.ceiling != was.ceiling:
        yield Rank.WORTH_SAYING, f"has a maximum of {now.ceiling} HP"
    with suppress(CannotRule):  # An attack that depends on unknown cards goes unsaid.
        attack = values.current(end, now, Stat.ATTACK)
        if now.is_kraver and attack != values.current(start, was, Stat.ATTACK):
            yield Rank.WORTH_SAYING, f"has {attack} attack"
    earlier = {str(described(effect)) for effect in was.lasting}
    for effect in (effect for effect in now.lasting if _subject(now, effect) is now):
        said_above = getattr(effect.modifier, "stat", None) in (Stat.ATTACK, Stat.MAX_HP)
        if (words := str(described(effect))) not in earlier:
            yield Rank.MINOR if said_above else Rank.WORTH_SAYING, words


def _of_player(end: Game, was: Player, player: Player) -> Iterator[Clause]:
    if player.lost and not end.winner:
        theirs: dict[Hashable, str] = {
            card.number: "" for card in end.cards if card.owner is player
        }
        yield Clause(Rank.WORTH_SAYING, f"{player} is out of the game", theirs)
        return
    if player.decked:
        yield Clause(Rank.WORTH_SAYING, f"{player} has no card left to draw")
    if +was.nekthar != +player.nekthar:
        gained = player.nekthar.total() > was.nekthar.total()
        left = nekthar.shown(player.nekthar) if player.nekthar.total() else "no Nekthar"
        yield Clause(Rank.WORTH_SAYING if gained else Rank.MINOR, f"{player} has {left} unspent")
    if _reordered(was.garrison, player.garrison):
        yield Clause(Rank.MINOR, f"{player}'s Garrison runs {', '.join(map(str, player.garrison))}")
    if player.deck and not player.deck[0].shuffled and _reordered(was.deck, player.deck):
        top = player.deck[:4]
        while len(top) > 1 and top[-1].is_unknown:
            top.pop()
        yield Clause(Rank.MINOR, f"{player}'s Deck starts {', '.join(map(str, top))}")


def _reordered(before: list[GameObject], after: list[GameObject]) -> bool:
    places = {card.card.number: place for place, card in enumerate(before)}
    order = [places.get(card.card.number, len(before)) for card in after]
    return order != sorted(order) or order.count(len(before)) > 1
