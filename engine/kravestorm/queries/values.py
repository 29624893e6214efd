"""Current values: what is printed, as changed by the effects in force, worked out afresh."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from engine.kernel import CannotRule, Note, Sum, Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Why
from engine.kravestorm.queries import amounts, matching
from engine.kravestorm.state import Game, GameObject, InForce, PendingEvent, Thing, Viewpoint
from engine.kravestorm.vocabulary import Decree, Keyword, Kind, Position, Stat, object_kinds

T = TypeVar("T")
Subject = GameObject | PendingEvent
Wanted = Callable[[v.Modifier], bool]

_ETHOS_INACTIVE = {
    Position.EXHAUSTED: "19.3.4",
    Position.WASTED: "19.4.3",
    Position.OVERDOSED: "19.5.3",
}


def abilities(game: Game, kind: type[T]) -> Iterator[tuple[GameObject, T]]:
    """The abilities of one kind on cards in play, active or not."""
    for card, ability in game.texts[kind]:
        source = card.now
        if not source.in_play and card in game.as_they_stood:
            source, _ = game.as_they_stood[card]
        if source.zone in v.IN_PLAY and not source.controller.lost:
            yield source, ability


def _position_of_text(game: Game, source: GameObject) -> Position:
    """During simultaneous instructions, a card's text works by its position as they began."""
    stood, position = game.as_they_stood.get(source.card, (None, source.position))
    return position if stood is source else source.position


def inactive(game: Game, source: GameObject) -> Note | None:
    """Why the Ethos of a Kraver, or the text of an Upgrade, is switched off."""
    position = _position_of_text(game, source)
    if position is not Position.READY:
        if source.is_kraver:
            rules = f"16.1.3 16.1.4 {_ETHOS_INACTIVE[position]}"
            return Why.NOT_READY(rules, card=source, position=position)
        rules = "23.5.3 23.4.3" + (" 19.3.2" if position is Position.EXHAUSTED else "")
        return Why.UPGRADE_NOT_READY(rules, card=source, position=position)
    return negated(game, source)


def negated(game: Game, kraver: GameObject) -> Note | None:
    by = decreed(game, kraver, Decree.ETHOS_NEGATED) if kraver.is_kraver else None
    if by is None or (by.continuous and decreed(game, kraver, Decree.CANNOT_BE_NEGATED)):
        return None
    return Why.DECREED("3.5.19", card=kraver, decree=Decree.ETHOS_NEGATED, source=by)


def _unchanged(game: Game, subject: Subject) -> bool:
    return not (subject.lasting or game.continuous or game.affects_future_cards)


def in_force(game: Game, subject: Subject, wanted: Wanted) -> list[InForce]:
    """The modifiers that now apply to something."""
    if _unchanged(game, subject):
        return []
    own = (each for each in subject.lasting if each.applies and not each.future_cards)
    found = [each for each in own if wanted(each.modifier)]
    frozen = game.frozen.get(subject)
    for source, ability in (*abilities(game, v.Continuous), *_own_out_of_play(subject)):
        live = frozen is None or not bears_on_damage(ability.modifier)
        if not (live and wanted(ability.modifier)):
            continue
        if _position_of_text(game, source) is Position.READY or works_when_not_ready(ability):
            view = Viewpoint(source, source.controller)
            if (effect := _applied(game, view, ability, subject)) and not _silenced(game, effect):
                found.append(effect)
    if game.affects_future_cards:
        found += _on_future_cards(game, subject, wanted)
    return found + [effect for effect in frozen or () if wanted(effect.modifier)]


def _own_out_of_play(subject: Subject) -> list[tuple[GameObject, v.Continuous]]:
    if not isinstance(subject, GameObject) or subject.zone in v.IN_PLAY:
        return []
    texts, kind = subject.definition.text(v.Continuous), state.kind_of(subject)
    return [(subject, text) for text in texts if object_kinds.works_out_of_play(text, kind)]


def works_when_not_ready(ability: v.Continuous) -> bool:
    """Whether text is about its own card when not Ready, and so overrides 16.1.4 (2.1)."""
    turned = (Decree.CAN_ATTACK_UNREADY, Decree.CANNOT_READY)
    return ability.subject in (v.Named.THIS, v.Named.IT) and ability.modifier in turned


def _on_future_cards(game: Game, subject: Subject, wanted: Wanted) -> list[InForce]:
    return [
        each
        for player in game.players
        for each in player.capital.lasting
        if each.future_cards and each.applies and wanted(each.modifier)
        if _applied(game, each.view, v.Continuous(each.future_cards, each.modifier), subject, 0)
    ]


def can_modify(thing: Thing, modifier: v.Modifier) -> bool:
    """Whether a modifier can make any difference to something."""
    kinds = object_kinds.modifiable(modifier)
    needs_hp = kinds is object_kinds.DAMAGEABLE or getattr(modifier, "stat", None) is Stat.MAX_HP
    return bool(state.kind_of(thing) & kinds) and (not needs_hp or has_value(thing, Stat.HP))


def bears_on_damage(modifier: v.Modifier) -> bool:
    return getattr(modifier, "stat", Stat.ATTACK) in (Stat.ATTACK, Stat.DAMAGE)


def _silenced(game: Game, effect: InForce) -> bool:
    source = effect.view.source
    assert source is not None
    if effect.modifier in (Decree.ETHOS_NEGATED, Decree.CANNOT_BE_NEGATED):
        # Two continuous negations would each depend on the other, so only a resolved one counts.
        return any(e.applies and e.modifier is Decree.ETHOS_NEGATED for e in source.lasting)
    return negated(game, source) is not None


def _applied(
    game: Game,
    view: Viewpoint,
    ability: v.Continuous,
    subject: Subject,
    amount: v.Amount | None = None,
) -> InForce | None:
    """What one continuous ability does to a subject, if anything. `amount` overrides its own."""
    outer, (read, changed) = game.being_derived, _dependence(ability)
    if not read.isdisjoint(outer):
        return None
    game.being_derived = (*outer, changed)
    try:
        if not _covers(game, view, ability, subject):
            return None
        if ability.condition and not amounts.holds(game, view, ability.condition):
            return None
        wanted = getattr(ability.modifier, "amount", 0) if amount is None else amount
        return InForce(ability.modifier, amounts.amount(game, view, wanted), view, continuous=True)
    except Undetermined:
        return None
    finally:
        game.being_derived = outer


def _covers(game: Game, view: Viewpoint, ability: v.Continuous, subject: Subject) -> bool:
    modifier = ability.modifier
    # Slender is measured before its Kraver enters.
    anywhere = object_kinds.is_before_play(modifier) or modifier is Keyword.SLENDER
    is_capital = isinstance(subject, GameObject) and subject.is_capital
    things: tuple[Thing, ...] = (subject, subject.controller) if is_capital else (subject,)
    return any(
        can_modify(thing, modifier)
        and matching.covers(game, view, ability.subject, thing, anywhere=anywhere)
        for thing in things
    )


def explain_inactive(game: Game, subject: Subject, wanted: Wanted) -> None:
    """Say which continuous abilities would apply here if their cards were not switched off."""
    frozen = [effect.view.source for effect in game.frozen.get(subject, ())]
    for source, ability in abilities(game, v.Continuous):
        if not wanted(ability.modifier) or source in frozen or works_when_not_ready(ability):
            continue
        why = inactive(game, source)
        if why and _applied(game, Viewpoint(source, source.controller), ability, subject):
            rules = "16.3.6" if source.is_kraver and not source.is_ready else ""
            rules += " 16.4.2" if rules and game.attack and game.attack.source is source else ""
            game.record(Aside.DOES_NOT_APPLY(rules, card=source, why=why))


def explain_lack(game: Game, subject: Subject, *modifiers: v.Modifier | None) -> None:
    """As `explain_inactive`, for decrees and keywords."""
    explain_inactive(game, subject, lambda modifier: modifier in modifiers)


def source_rules(effects: list[InForce]) -> str:
    """The rules by which continuous abilities apply."""
    sources = (effect.view.source for effect in effects if effect.continuous)
    return " ".join(
        "16.3.3 16.3.1" if source.is_kraver else "28.4.2 23.3.1" if source.host else "28.4.2"
        for source in sources
        if source
    )


def decreed(game: Game, subject: Subject, decree: Decree) -> InForce | None:
    found = in_force(game, subject, lambda modifier: modifier is decree)
    return found[0] if found else None


def forbidden(game: Game, subject: Subject, decree: Decree, *rules: str) -> list[Note]:
    """The reason, if an effect forbids something."""
    by = decreed(game, subject, decree)
    card = spoken_of(subject, decree)
    return [Why.DECREED(*rules, "2.2.1", card=card, decree=decree, source=by)] if by else []


def spoken_of(subject: Subject, modifier: v.Modifier) -> Thing:
    """What a player cannot do is kept on their Capital, but said of the player."""
    of_player = modifier in (Decree.CANNOT_ATTACK, Decree.CANNOT_DRAW)
    return subject.controller if of_player and state.kind_of(subject) is Kind.CAPITAL else subject


def has(game: Game, card: GameObject, keyword: Keyword) -> bool:
    printed = keyword in card.definition.keywords
    if printed or _unchanged(game, card):
        return printed
    return bool(in_force(game, card, lambda modifier: modifier is keyword))


def changes_to(stat: Stat) -> Wanted:
    return lambda modifier: isinstance(modifier, v.Gets) and modifier.stat is stat


def total_change(game: Game, subject: Subject, stat: Stat) -> int:
    return sum(effect.amount for effect in in_force(game, subject, changes_to(stat)))


def has_value(thing: Thing, stat: Stat) -> bool:
    lacks_hp = isinstance(thing, GameObject) and thing.is_upgrade and not thing.has_hp
    if lacks_hp and stat in (Stat.HP, Stat.MAX_HP):
        return False
    if isinstance(thing, state.Effect):
        return stat in (Stat.COST, Stat.TOTAL_COST) and has_value(thing.source, stat)
    return bool(state.kind_of(thing) & object_kinds.HAS[stat])


def printed(card: GameObject, stat: Stat) -> int:
    definition = card.definition
    match stat:
        case Stat.HP | Stat.MAX_HP:
            if card.is_kraver and definition.hp is None:
                raise CannotRule(f"The HP of {card} is needed. Give it with the card: hp 3.")
            return definition.hp or 0
        case Stat.ATTACK | Stat.PRINTED_ATTACK:
            return definition.attack
        case Stat.COST | Stat.TOTAL_COST:
            return definition.cost.total
        case Stat.ATTACK_COST:
            return definition.attack_cost.total
        case Stat.GARRISON_LIMIT:
            return definition.garrison_limit
        case Stat.NEKTHERY_LIMIT:
            return 1
    return 0


def breakdown(game: Game, card: GameObject, stat: Stat) -> Sum:
    start = printed(card, stat)
    terms = [(effect.amount, effect) for effect in in_force(game, card, changes_to(stat))]
    return Sum(start, "printed", terms, max(0, start + sum(amount for amount, _ in terms)))


def current(game: Game, card: GameObject, stat: Stat) -> int:
    if stat is Stat.HP:
        return card.hp if card.in_play else printed(card, stat)
    if _unchanged(game, card):
        return printed(card, stat)
    return breakdown(game, card, stat).total


def remember(game: Game, card: GameObject) -> None:
    """Keep the values of a card that is about to leave play (28.3.8)."""
    if card.last_known is None and card.has_hp:
        card.last_garrison = tuple(card.controller.garrison)
        stats = (Stat.HP, Stat.MAX_HP, Stat.ATTACK, Stat.ATTACK_COST)
        card.last_known = {stat: current(game, card, stat) for stat in stats}


# What a continuous ability reads and changes, so that a circle of them can be cut

_NEGATION = frozenset({Decree.ETHOS_NEGATED, Decree.CANNOT_BE_NEGATED})


class _Dependence(NamedTuple):
    reads: frozenset[object]
    changes: object


@lru_cache(maxsize=1024)
def _dependence(ability: v.Continuous) -> _Dependence:
    parts = parts_of(ability)
    reads: set[object] = {part.stat for part in parts if isinstance(part, v.Test | v.ValueOf)}
    reads |= {part.keyword for part in parts if isinstance(part, v.Phrase)}
    reads.discard(None)
    # Whatever it reads may come from an Ethos, and so depends on what is negated.
    if reads and ability.modifier in _NEGATION:
        reads |= _NEGATION
    return _Dependence(frozenset(reads), getattr(ability.modifier, "stat", ability.modifier))


def circular(abilities: Sequence[v.Continuous]) -> list[v.Continuous]:
    """Those that change a value on which they depend, directly or through the others."""
    links = set(map(_dependence, abilities))

    def follows(changed: object) -> set[object]:
        reached = {changed}
        while more := {link.changes for link in links if link.reads & reached} - reached:
            reached |= more
        return reached

    return [
        text for text in abilities if _dependence(text).reads & follows(_dependence(text).changes)
    ]
