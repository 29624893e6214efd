"""Game-state checks (28.9)."""

from collections.abc import Iterator
from functools import partial

from engine.kernel import LimitReached, Note, Pick, Undetermined
from engine.kravestorm import state
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import amounts, dependence, stats, values
from engine.kravestorm.rules import (
    entering,
    game_end,
    garrison,
    loans,
    replacements,
    triggers,
    zones,
)
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state import Game, GameObject, PendingEvent, Player
from engine.kravestorm.vocabulary import Continuous, Stat, Zone

MAX_ROUNDS = 100

#: Every change is recorded as a step, so no check is needed after steps that are only these.
_QUIET = frozenset(
    {
        *(Flow.WINDOW, Flow.PASSES, Flow.NO_RESPONSES, Flow.PREPARATION, Flow.TARGETS),
        *(Change.ROLLS, Flow.FINAL_RESULT, Flow.RESULT_LISTED, Aside.NO_SUCH_RESULT),
        *(Flow.TRIGGERS, Flow.SIMULTANEOUS, Flow.RESOLVES, Flow.RESOLVES_WITHOUT_WINDOW),
        *(Change.RESOLVES, Change.RESOLVES_WITHOUT_WINDOW),
    }
)


def check_state(game: Game) -> None:
    """Apply every check, again and again until none changes anything (28.9.3)."""
    if game.at_once_depth:
        return
    steps = game.trace.steps
    # Card text can also depend on what is pending, which changes without a step.
    pending = (
        game.attack,
        *(game.stack if game.continuous or game.conditional or game.loans else ()),
    )
    busy = any(step.note.event not in _QUIET for step in steps[game.checked_at :])
    if busy or pending != game.checked_with:
        with game.at_once(), game.acting(None):
            if all(_one_round(game, number) for number in range(1, MAX_ROUNDS + 1)):
                raise LimitReached(
                    f"Game-state checks keep changing the game after {MAX_ROUNDS} rounds, which is "
                    "the limit. A replacement effect may be leaving a card at 0 HP each time."
                )
    game.check_round = 0
    game.checked_at, game.checked_with = len(steps), pending
    game.hp_before.clear()
    game.just_spent.clear()
    triggers.make_pending(game)


def _check_rules(game: Game) -> str:
    return "28.9.2 28.9.1" if game.check_round < 2 else "28.9.2 28.9.3"


def _one_round(game: Game, number: int) -> bool:
    game.check_round = number
    players = game.clockwise_from(game.active)
    cards = [card for player in players for card in player.in_play()]
    steps = len(game.trace.steps)
    modified = bool(game.continuous) or any(card.lasting for card in cards)
    # With no modifiers now or at the last check, only a move can upset a maximum or a Garrison.
    in_full, game.needs_full_check = game.needs_full_check or modified, modified
    for subject in game.conditional:
        _end_lapsed_effects(game, subject)
    triggers.lapse_what_is_over(game)
    _note_circle(game)
    for card in cards:
        if in_full and card.has_hp:
            _follow_maximum(game, card)
    dead = [
        card
        for card in cards
        if not card.hp and card.has_hp and not card.is_capital and card not in game.being_replaced
    ]
    checks = [_check_attachments]
    if in_full:
        checks += [_check_names, _check_capacity, _check_frontliners]
    changed = (
        game_end.check_losses(game)
        or _destroy_the_dead(game, dead)
        or _end_loans(game)
        or any(check(game, player) for check in checks for player in players)
        or len(game.trace.steps) > steps
    )
    game.needs_full_check |= changed
    return changed


def _note_circle(game: Game) -> None:
    if game.circle_noted or len(game.continuous) < 2:
        return
    active = [(card, text) for card, text in values.abilities(game, Continuous) if card.is_ready]
    circular = dependence.circular([text for _, text in active])
    if len(circular) > 1:
        game.circle_noted = True
        cards = list(dict.fromkeys(card for card, text in active if text in circular))
        game.record(Gap.CIRCULAR_TEXT("28.4.2 28.6.6", cards=cards))


def _end_lapsed_effects(game: Game, card: GameObject | PendingEvent) -> None:
    if getattr(card, "became", None) or not (isinstance(card, GameObject) or card in game.stack):
        return
    for effect in card.lasting:
        if effect.condition and not _still_holds(game, effect):
            card.lasting = tuple(other for other in card.lasting if other is not effect)
            game.record(Flow.LAPSES("28.4.3 29.3.4(while)", effect=effect, card=card))


def _end_loans(game: Game) -> bool:
    def is_over(loan: state.Loan) -> bool:
        lapsed = loan.condition is not None and not _still_holds(game, loan)
        return lapsed or (loan.term is not None and loan.term.over)

    return bool(game.loans) and loans.end(game, is_over, "28.7.1 28.4.3")


def _still_holds(game: Game, effect: state.InForce | state.Loan) -> bool:
    """Last known information does not keep an effect going (28.4.3)."""
    view, condition = effect.view, effect.condition
    assert condition is not None and view is not None
    try:
        departed = amounts.reads_departed(game, view, condition)
        return not departed and amounts.holds(game, view, condition)
    except Undetermined:
        return False


def _follow_maximum(game: Game, card: GameObject) -> None:
    most, before = stats.current(game, card, Stat.MAX_HP), card.hp
    rise, card.last_maximum = most - card.last_maximum, most
    facts = {"card": card, "most": most, "before": before}
    if card.hp > most:
        card.hp, card.hp_loss = most, state.HpLoss("14.3.4" if card.is_kraver else "20.7.3")
        card.harmed_by = None
        game.record(Change.HP_FOLLOWS_MAXIMUM("7.4.3", after=most, **facts))
    elif rise > 0 and game.reads_otherwise(Question.MAX_HP_GAIN):
        card.hp += rise
        game.record(Change.HP_FOLLOWS_MAXIMUM("7.4.2", after=card.hp, **facts))
    elif rise:
        game.record(Flow.MAXIMUM_CHANGES("7.4.2", card=card, most=most, hp=card.hp))


def _destroy_the_dead(game: Game, at_zero: list[GameObject]) -> bool:
    dead = [card for card in at_zero if not card.stays_at_zero or not _is_protected(game, card)]
    if not dead:
        return False
    if untouched := [card for card in dead if card.hp_loss is None]:
        game.record(Flow.AT_ZERO("28.9.2", cards=untouched))
    replaced = [card for card in dead if _is_replaced(game, card, Removal.DESTROYED)]
    before = game.board_key() if replaced else None
    zones.remove(game, dead, Removal.DESTROYED, partial(_destruction_rules, game))
    # A replacement that leaves a card at 0 applies again, until it no longer changes anything.
    unchanged = bool(replaced) and before == game.board_key()
    for card in dead:
        card.stays_at_zero = not card.hp and (unchanged or card not in replaced)
    return True


def _destruction_rules(game: Game, card: GameObject) -> str:
    unharmed = "14.3.4" if card.is_kraver else ""
    return f"{card.hp_loss.rules if card.hp_loss else unharmed} {_check_rules(game)}"


def _is_replaced(game: Game, card: GameObject, removal: Removal) -> bool:
    return bool(replacements.applicable(game, zones.about_to_leave(game, card, removal)))


def _is_protected(game: Game, card: GameObject) -> bool:
    replaced = _is_replaced(game, card, Removal.DESTROYED)
    return bool(replaced or zones.cannot_leave(game, card, Removal.DESTROYED))


def _check_attachments(game: Game, player: Player) -> bool:
    for upgrade in player.zones[Zone.UPGRADES]:
        host = upgrade.host
        assert host is not None
        if entering.wrong_host(game, upgrade, player, host):
            rules = "23.6.3 28.9.2" if host.in_play else "23.3.4 28.9.2"
            game.record(Aside.CANNOT_STAY_ATTACHED(rules, card=upgrade, host=host))
            return bool(zones.remove(game, [upgrade], Removal.DISCARDED, rules))
    return False


def _check_names(game: Game, player: Player) -> bool:
    if len(player.permanents()) < 2:
        return False
    for cards in entering.name_violations(game, player):
        if _keep_one(game, player, cards, "13.2.4 28.9.2"):
            return True
    barriers = player.barriers()
    return len(barriers) > 1 and _keep_one(game, player, barriers, "23.7.3")


def _keep_one(game: Game, player: Player, cards: list[GameObject], rules: str) -> bool:
    stuck = [card for card in cards if zones.cannot_leave(game, card, Removal.DISCARDED)]
    if len(stuck) == len(cards) or (stuck and all(card.kept_as_duplicate for card in cards)):
        return False
    kept = game.pick(player, Ask.KEEP(rules.split()[0]), cards)[0]
    game.record(Aside.KEEPS_ONE(rules, player=player, card=kept, cards=cards))
    zones.remove(game, [card for card in cards if card is not kept], Removal.DISCARDED, rules)
    for card in cards:
        card.kept_as_duplicate = True
    return True


def _check_capacity(game: Game, player: Player) -> bool:
    line = player.garrison
    taken, room = garrison.occupancy(game, line), garrison.capacity(game, player)
    why_not = partial(_cannot_make_room, game)
    movable = [kraver for kraver in line if not why_not(kraver)] if taken > room else []
    if not movable:
        if taken > room and not player.over_capacity:
            game.record(Aside.STAYS_OVER_CAPACITY("21.3.7", player=player, taken=taken, room=room))
        player.over_capacity = taken > room
        return False
    rules = f"21.3.5 {_check_rules(game)} {garrison.slot_rules(game, line)}"
    game.record(Aside.OVER_CAPACITY(rules, player=player, taken=taken, room=room))
    if any(not amounts.slots(game, kraver) for kraver in line):
        game.record(Gap.SLENDER("21.3.5 21.3.7"))
    decision = _Excess(player, Ask.EXCESS("21.3.6"), movable)
    decision.why_not, decision.most = why_not, len(movable)
    decision.slots = {kraver: amounts.slots(game, kraver) for kraver in movable}
    decision.excess = taken - room
    chosen = game.ask(decision)
    zones.remove(game, chosen, Removal.RETURNED, "21.3.5 21.3.6")
    for kraver in chosen:
        kraver.return_replaced = True
    return True


def _cannot_make_room(game: Game, kraver: GameObject) -> list[Note]:
    if stuck := zones.cannot_leave(game, kraver, Removal.RETURNED):
        return [Why.COST_CANNOT_LEAVE("21.3.7", card=kraver, reasons=stuck)]
    tried = kraver.return_replaced or kraver in game.being_replaced
    if tried and _is_replaced(game, kraver, Removal.RETURNED):
        return [Why.RETURN_IS_REPLACED("21.3.7", card=kraver)]
    return [] if amounts.slots(game, kraver) else [Why.FREES_NO_SLOT("21.3.5 15.2.1", card=kraver)]


class _Excess(Pick[GameObject]):
    """Kravers to return from a full Garrison: one or more, but no more than it takes to fit."""

    slots: dict[GameObject, int]
    excess: int

    def options(self) -> Iterator[tuple[GameObject, ...]]:
        if sum(self.slots.values()) - min(self.slots.values()) < self.excess:
            return iter([tuple(self.items)])
        return ((kraver,) for kraver in self.items)

    def objections(self, answer: tuple[GameObject, ...]) -> list[Note]:
        if reasons := super().objections(answer):
            return reasons
        freed = sorted(self.slots[kraver] for kraver in answer)
        return [Why.MORE_THAN_NEEDED("21.3.5")] if sum(freed[:-1]) >= self.excess else []


def _check_frontliners(game: Game, player: Player) -> bool:
    """A Kraver that has come to be a Frontliner moves up at once (15.11.1)."""
    front = garrison.frontliners(game, player)
    joined = player.frontliners is not None and not player.frontliners.issuperset(front)
    player.frontliners = frozenset(front)
    moves = player.garrison[: len(front)] != front
    if moves:
        player.garrison.sort(key=lambda kraver: kraver not in front)
        game.record(Change.FRONTLINERS_MOVE_UP("15.11.1 21.2.8", cards=front))
    if joined:
        garrison.order_frontliners(game, player)
    return moves
