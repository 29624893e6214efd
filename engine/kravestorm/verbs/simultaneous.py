"""`at once`: instructions that happen together (2.3 to 2.5, 28.6)."""

from engine.kernel import YesNo
from engine.kravestorm import effects, selection, status
from engine.kravestorm.events import Aside, Ask
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject
from engine.kravestorm.pending import Effect, Thing
from engine.kravestorm.vocabulary import Do, Group, Instruction, Phrase, Position, Turn, Verb

#: Burying goes before destroying (2.5.1). Where returning goes is the active player's choice.
_REMOVALS = (Verb.BURY, Verb.DESTROY, Verb.RETURN)


def at_once(game: Game, effect: Effect, group: Group) -> int:
    """Everything is chosen first, and no game-state check comes between."""
    subjects: dict[Instruction, list[GameObject]] = {}
    its: dict[Instruction, tuple[Thing, ...]] = {}
    for part in group.parts:
        its[part], subjects[part] = effect.it, _fix_subject(game, effect, part)
    removals = [part for part in group.parts if isinstance(part, Do) and part.verb in _REMOVALS]
    statuses = [part for part in group.parts if isinstance(part, Turn)]
    others = [part for part in group.parts if part not in (*removals, *statuses)]
    done = 0
    with game.at_once():
        _turn(game, {part: subjects[part] for part in statuses})
        for part in (*others, *_in_order(game, effect, removals, subjects)):
            gone = [card for card in subjects[part] if card.became] if part in removals else []
            if gone and isinstance(part, Do):
                rules = "2.5.1 28.6.3" if Verb.RETURN not in (r.verb for r in removals) else "9.9.2"
                game.record(Aside.ALREADY_REMOVED(rules, cards=gone, verb=part.verb))
            if not gone or len(gone) < len(subjects[part]):
                effect.it, seen, effect.witnessed = its[part], effect.witnessed, ()
                effects.perform(game, effect, part)
                effect.witnessed += seen
                done += effect.did
    return done + len(statuses)


def _fix_subject(game: Game, effect: Effect, part: Instruction) -> list[GameObject]:
    selector = getattr(part, "subject", None)
    if selector is None:
        return []
    things = selection.select(game, effect, selector)
    if isinstance(selector, Phrase):
        effect.chosen[selector] = tuple(things)
    return [thing for thing in things if isinstance(thing, GameObject)]


def _turn(game: Game, statuses: dict[Turn, list[GameObject]]) -> None:
    positions: dict[GameObject, list[Position]] = {}
    for part, cards in statuses.items():
        for card in cards:
            positions.setdefault(card, []).append(part.position)
    moment = status.Moment(game, positions)
    for card, its_positions in positions.items():
        if card.in_play:
            status.turn_at_once(game, card, its_positions, moment)


def _in_order(
    game: Game, effect: Effect, removals: list[Do], subjects: dict[Instruction, list[GameObject]]
) -> list[Do]:
    hosts = {card for part in removals for card in subjects[part]}
    first = [p for p in removals if subjects[p] and all(card.host in hosts for card in subjects[p])]
    if first:  # An Upgrade that is sent its own way does not follow its host.
        cards = list(dict.fromkeys(card for part in first for card in subjects[part]))
        game.record(Aside.GOES_ITS_OWN_WAY("21.4.5", cards=cards))
        rest = [part for part in removals if part not in first]
        return _by_verb(game, effect, first, subjects) + _by_verb(game, effect, rest, subjects)
    return _by_verb(game, effect, removals, subjects)


def _by_verb(
    game: Game, effect: Effect, removals: list[Do], subjects: dict[Instruction, list[GameObject]]
) -> list[Do]:
    ordered = sorted(removals, key=lambda part: _REMOVALS.index(part.verb))
    returns = [part for part in ordered if part.verb is Verb.RETURN]
    rest = [part for part in ordered if part not in returns]
    contested = {c for part in returns for c in subjects[part]} & {
        c for p in rest for c in subjects[p]
    }
    if contested:
        decision = YesNo(game.active, Ask.RETURN_FIRST("9.9.2 28.6.6", effect=effect))
        returned = game.ask(decision)
        first = returns[0] if returned else rest[0]
        game.record(Aside.REMOVAL_FIRST("9.9.2 28.6.6", player=game.active, verb=first.verb))
        return returns + rest if returned else ordered
    return ordered
