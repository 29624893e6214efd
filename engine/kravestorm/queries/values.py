"""What is in force, worked out afresh: a card's abilities, modifiers, decrees and keywords."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from engine.kernel import Note, Undetermined
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Question, Says, Why
from engine.kravestorm.queries import amounts, dependence, matching, precedence
from engine.kravestorm.state import (
    Game,
    GameObject,
    InForce,
    PendingEvent,
    Player,
    Thing,
    Viewpoint,
)
from engine.kravestorm.vocabulary import Decree, Keyword, Kind, Position, Stat, object_kinds

T = TypeVar("T")
Subject = GameObject | PendingEvent
Wanted = Callable[[v.Modifier], bool]

_ETHOS_INACTIVE = {
    Position.EXHAUSTED: "19.3.4",
    Position.WASTED: "19.4.3",
    Position.OVERDOSED: "19.5.3",
}
_NEGATIONS = (Decree.ETHOS_NEGATED, Decree.TEXT_NEGATED)


# A card's abilities, and whether they are switched on


def abilities(
    game: Game, kind: type[T], matters: Callable[[T], bool] = bool
) -> Iterator[tuple[GameObject, T]]:
    """The abilities of one kind on cards in play, active or not.

    Those that other text gives are slow to find, and are sought only if one of them `matters`.
    """
    if game.has_gained_text:
        in_play = {card.card for player in game.players for card in player.in_play()}
        standing = _may_be_given(game, kind, matters)
        for card in sorted(in_play | game.as_they_stood.keys(), key=lambda card: card.number):
            if source := _in_play(game, card):
                own = _texts(game, source, kind, standing=standing)
                yield from ((source, ability) for ability in own)
        return
    for card, ability in game.texts.get(kind, ()):
        if source := _in_play(game, card):
            yield source, ability


def _in_play(game: Game, card: state.Card) -> GameObject | None:
    source = card.now
    if not source.in_play and card in game.as_they_stood:
        source, _ = game.as_they_stood[card]
    return source if source.zone in v.IN_PLAY and not source.controller.lost else None


def texts(game: Game, card: GameObject, kind: type[T]) -> list[T]:
    """A card's abilities of one kind: those printed, then those that it has gained."""
    if not game.has_gained_text:
        return card.definition.text(kind)
    return _texts(game, card, kind, standing=_may_be_given(game, kind))


def _may_be_given(game: Game, kind: type[T], matters: Callable[[T], bool] = bool) -> bool:
    """Whether a card could have such an ability other than by an effect that lies on it."""
    givers = (*(ability for _, ability in game.continuous), *game.on_groups)
    gifts = (each.modifier.ability for each in givers if isinstance(each.modifier, v.Granted))
    may_matter = (isinstance(gift, kind) and matters(gift) for gift in gifts)
    return v.Granted not in game.being_derived and any(may_matter)


def _texts(game: Game, card: GameObject, kind: type[T], *, standing: bool) -> list[T]:
    printed = card.definition.text(kind)
    if standing:
        with _deriving(game, v.Granted):
            gifts = in_force(game, card, gifts_of(kind))
    else:
        gifts = [effect for effect in card.lasting if effect.applies]
    gained = (gift.modifier.ability for gift in gifts if isinstance(gift.modifier, v.Granted))
    return printed + [ability for ability in gained if isinstance(ability, kind)]


def gifts_of(kind: type) -> Wanted:
    return lambda modifier: isinstance(modifier, v.Granted) and isinstance(modifier.ability, kind)


def ethos(game: Game, kraver: GameObject, category: v.Ethos) -> list[v.EthosText]:
    return [text for text in texts(game, kraver, v.EthosText) if text.category is category]


@contextmanager
def _deriving(game: Game, *changed: object) -> Iterator[None]:
    outer = game.being_derived
    game.being_derived = (*outer, *changed)
    try:
        yield
    finally:
        game.being_derived = outer


def _position_of_text(game: Game, source: GameObject) -> Position:
    """During simultaneous instructions, a card's text works by its position as they began."""
    stood, position = game.as_they_stood.get(source.card, (None, source.position))
    return position if stood is source else source.position


def inactive(game: Game, source: GameObject, ability: v.Ability | None = None) -> Note | None:
    """Why the Ethos of a Kraver, or the text of an Upgrade, or one ability, is switched off."""
    position = _position_of_text(game, source)
    if isinstance(ability, v.Activated) and ability.costs.exhaust and not source.is_ready:
        return _not_ready(source, source.position)
    if position is Position.READY or decreed(game, source, Decree.ETHOS_STAYS_ACTIVE):
        why = negated(game, source)
    else:
        why = _not_ready(source, position)
    return None if why and _is_no_ethos(game, source, ability) else why


def _is_no_ethos(game: Game, source: GameObject, ability: v.Ability | None) -> bool:
    gained = source.is_kraver and ability is not None and ability not in source.definition.abilities
    return gained and game.reads_otherwise(Question.GAINED_ABILITY)


def _not_ready(source: GameObject, position: Position) -> Note:
    if source.is_kraver:
        rules = f"16.1.3 16.1.4 {_ETHOS_INACTIVE[position]}"
        return Why.NOT_READY(rules, card=source, position=position)
    rules = "23.5.3 23.4.3" + (" 19.3.2" if position is Position.EXHAUSTED else "")
    return Why.UPGRADE_NOT_READY(rules, card=source, position=position)


def negated(game: Game, card: GameObject) -> Note | None:
    if not (card.is_kraver or card.is_upgrade):
        return None
    decree = Decree.ETHOS_NEGATED if card.is_kraver else Decree.TEXT_NEGATED
    for by in in_force(game, card, lambda modifier: modifier is decree):
        resists = by.continuous and decreed(game, card, Decree.CANNOT_BE_NEGATED, by.view.source)
        if not resists:
            return Why.DECREED("3.5.19", card=card, decree=decree, source=by)
    return None


def works_when_not_ready(ability: v.Continuous) -> bool:
    """Whether text is about its own card when not Ready, and so overrides 16.1.4 (2.1)."""
    turned = (
        *(Decree.CAN_ATTACK_UNREADY, Decree.CANNOT_READY),
        *(Decree.DOES_NOT_PROGRESS, Decree.ETHOS_STAYS_ACTIVE),
    )
    return ability.subject in (v.Named.THIS, v.Named.IT) and ability.modifier in turned


def _is_on(game: Game, source: GameObject, ability: v.Continuous) -> bool:
    """Whether the card of a continuous ability is in a position for it to work."""
    if _position_of_text(game, source) is Position.READY or works_when_not_ready(ability):
        return True
    stays = Decree.ETHOS_STAYS_ACTIVE
    return ability.modifier is not stays and decreed(game, source, stays) is not None


def _silenced(game: Game, source: GameObject, ability: v.Continuous) -> bool:
    if dependence.of(ability).changes & dependence.SWITCHES:
        # Two continuous negations would each depend on the other, so only a resolved one counts.
        return any(other.applies and other.modifier in _NEGATIONS for other in source.lasting)
    return negated(game, source) is not None


# The modifiers in force


def is_unchanged(game: Game, subject: Subject) -> bool:
    return not (subject.lasting or game.continuous or game.affects_future_cards)


def in_force(game: Game, subject: Subject, wanted: Wanted) -> list[InForce]:
    """The modifiers that now apply to something."""
    if is_unchanged(game, subject):
        return []
    own = (each for each in subject.lasting if each.applies and not each.future_cards)
    found = [each for each in own if wanted(each.modifier)]
    frozen = game.frozen.get(subject)
    standing = abilities(game, v.Continuous, lambda ability: wanted(ability.modifier))
    for source, ability in (*standing, *_own_out_of_play(subject)):
        live = frozen is None or not bears_on_damage(ability.modifier)
        if live and wanted(ability.modifier):
            found += _given(game, source, ability, subject)
    if game.affects_future_cards:
        found += _on_future_cards(game, subject, wanted) + _on_latecomer(game, subject, wanted)
    return found + [effect for effect in frozen or () if wanted(effect.modifier)]


def _given(
    game: Game, source: GameObject, ability: v.Continuous, subject: Subject
) -> list[InForce]:
    is_on = _is_on(game, source, ability)
    if not is_on and ability in source.definition.abilities:
        return []
    effect = applied(game, Viewpoint(source, source.controller), ability, subject)
    if not effect:
        return []
    works = is_on and not _silenced(game, source, ability)
    return [effect] if works or _is_no_ethos(game, source, ability) else []


def _own_out_of_play(subject: Subject) -> list[tuple[GameObject, v.Continuous]]:
    if not isinstance(subject, GameObject) or subject.zone in v.IN_PLAY:
        return []
    texts, kind = subject.definition.text(v.Continuous), state.kind_of(subject)
    return [(subject, text) for text in texts if object_kinds.works_out_of_play(text, kind)]


def _on_future_cards(game: Game, subject: Subject, wanted: Wanted) -> list[InForce]:
    # “The next” is settled as something is declared. Only a card's play is looked at before that.
    undeclared = isinstance(subject, GameObject) and not (subject.pending or subject.in_play)
    return [
        each
        for player in game.players
        for each in player.capital.lasting
        if wanted(each.modifier)
        if not each.next_only or (undeclared and each.modifier is not Decree.ENTERS_EXHAUSTED)
        if reaches(game, each, subject)
    ]


def reaches(game: Game, effect: InForce, subject: Subject) -> bool:
    """Whether an effect on what is yet to come describes this."""
    if not (effect.future_cards and effect.applies):
        return False
    if effect.only_for not in (None, subject.controller):
        return False
    as_ability = v.Continuous(effect.future_cards, effect.modifier)
    return applied(game, copy(effect.view), as_ability, subject, 0) is not None


def _on_latecomer(game: Game, subject: Subject, wanted: Wanted) -> list[InForce]:
    missed = [
        effect
        for effect in game.on_groups
        if isinstance(subject, GameObject) and subject.since > effect.since
        if wanted(effect.modifier) and reaches(game, effect, subject)
    ]
    return missed if missed and game.reads_otherwise(Question.LATER_ARRIVALS) else []


def with_its_card(source: Thing | None) -> list[Subject]:
    """An attack or an effect, and the card that it comes from; or a card alone."""
    if source is None or isinstance(source, Player):
        return []
    return [source] if isinstance(source, GameObject) else [source, source.source]


def on_source(game: Game, source: Thing | None, wanted: Wanted) -> list[InForce]:
    """The modifiers of a source of damage. One that describes both effect and card counts once."""
    found = (each for subject in with_its_card(source) for each in in_force(game, subject, wanted))
    once = {(each.view.source, each.modifier) if each.continuous else each: each for each in found}
    return list(once.values())


def can_modify(thing: Thing, modifier: v.Modifier) -> bool:
    """Whether a modifier can make any difference to something."""
    kinds = object_kinds.modifiable(modifier)
    if getattr(modifier, "stat", None) is Stat.PRODUCTION:
        return isinstance(thing, GameObject) and thing.zone is v.Zone.NEKTHERIES
    needs_hp = kinds is object_kinds.DAMAGEABLE or getattr(modifier, "stat", None) is Stat.MAX_HP
    return bool(state.kind_of(thing) & kinds) and (not needs_hp or has_value(thing, Stat.HP))


def has_value(thing: Thing, stat: Stat) -> bool:
    lacks_hp = isinstance(thing, GameObject) and thing.is_upgrade and not thing.has_hp
    if lacks_hp and stat in (Stat.HP, Stat.MAX_HP):
        return False
    if isinstance(thing, state.Effect):
        return stat in (Stat.COST, Stat.TOTAL_COST) and has_value(thing.source, stat)
    return bool(state.kind_of(thing) & object_kinds.HAS[stat])


def bears_on_damage(modifier: v.Modifier) -> bool:
    return getattr(modifier, "stat", Stat.ATTACK) in (Stat.ATTACK, Stat.DAMAGE)


def applied(
    game: Game,
    view: Viewpoint,
    ability: v.Continuous,
    subject: Subject,
    amount: v.Amount | None = None,
) -> InForce | None:
    """What one continuous ability does to a subject, if anything. `amount` overrides its own."""
    outer, (read, changed) = game.being_derived, dependence.of(ability)
    if not read.isdisjoint(outer):
        return None
    game.being_derived = (*outer, *changed)
    try:
        if not _covers(game, view, ability, subject):
            return None
        view.bind(ability.subject, (_as_named(ability.subject, subject),))
        if ability.condition and not amounts.holds(game, view, ability.condition):
            return None
        wanted = getattr(ability.modifier, "amount", 0) if amount is None else amount
        size, since = amounts.amount(game, view, wanted), view.source.since if view.source else 0
        return InForce(ability.modifier, size, view, continuous=True, since=since)
    except Undetermined:
        return None
    finally:
        game.being_derived = outer


def _as_named(selector: v.Selector, subject: Subject) -> Thing:
    """What is said of a player is kept on their Capital."""
    of_player = getattr(selector, "noun", None) in (v.Noun.PLAYER, v.Noun.OPPONENT)
    return subject.controller if of_player else subject


def _covers(game: Game, view: Viewpoint, ability: v.Continuous, subject: Subject) -> bool:
    modifier = ability.modifier
    is_capital = isinstance(subject, GameObject) and subject.is_capital
    things: tuple[Thing, ...] = (subject, subject.controller) if is_capital else (subject,)

    def covers(*, anywhere: bool) -> bool:
        return any(
            can_modify(thing, modifier)
            and matching.covers(game, view, ability.subject, thing, anywhere=anywhere)
            for thing in things
        )

    # Slender is measured before its Kraver enters.
    if covers(anywhere=object_kinds.is_before_play(modifier) or modifier is Keyword.SLENDER):
        return True
    would_cover = object_kinds.bears_on_entering(modifier) and covers(anywhere=True)
    return would_cover and game.reads_otherwise(Question.SOMA_BEFORE_ENTRY)


# Decrees and keywords


def unlimited(modifier: v.Modifier) -> v.Modifier:
    return modifier.decree if isinstance(modifier, v.Guarded) else modifier


def is_by(game: Game, view: Viewpoint, selector: v.Selector, agent: Thing | None) -> bool:
    """Whether words describe what acts: an effect or attack, its card, or its player."""
    things = state.behind(agent)
    return any(matching.concerns(game, view, selector, thing, anywhere=True) for thing in things)


def binds(game: Game, effect: InForce, agent: Thing | None) -> bool:
    modifier = effect.modifier
    return not isinstance(modifier, v.Guarded) or is_by(game, effect.view, modifier.by, agent)


def decreed(
    game: Game, subject: Subject, decree: Decree, by: Thing | None = None
) -> InForce | None:
    """`by` is who would do what it forbids, if not `game.agent`; or who would be attacked."""
    found = in_force(game, subject, lambda modifier: unlimited(modifier) is decree)
    if not found:
        return None
    agent = by or (None if decree is Decree.CANNOT_ATTACK else game.agent)
    binding = next((effect for effect in found if binds(game, effect, agent)), None)
    if binding or agent or decree is not Decree.CANNOT_BE_DESTROYED:
        return binding
    return _against_harm(game, subject, found)


def _against_harm(game: Game, subject: Subject, guards: list[InForce]) -> InForce | None:
    """The guard, if any, against being destroyed by what brought a card to 0 HP."""
    harm = subject.harmed_by if isinstance(subject, GameObject) and not subject.hp else None
    guard = next((effect for effect in guards if binds(game, effect, harm)), None)
    if guard is None or isinstance(harm, state.Attack):
        return guard
    return guard if game.reads_otherwise(Question.DESTROYED_BY_DAMAGE) else None


def forbidden(
    game: Game, subject: Subject, decree: Decree, *rules: str, by: Thing | None = None
) -> list[Note]:
    """The reason, if an effect forbids something."""
    effect = decreed(game, subject, decree, by)
    if effect is None:
        return []
    card = spoken_of(subject, decree)
    if effect.continuous and effect.view.source is card and decree is Decree.CANNOT_BE_PLAYED:
        return [Why.OWN_TEXT_FORBIDS(*rules, "2.2.1", card=card, source=effect)]
    words: Note | Decree = decree
    if isinstance(effect.modifier, v.Guarded):
        who = state.player_of(by) if by and decree is Decree.CANNOT_ATTACK else by or game.agent
        words = Says.LIMITED_DECREE(decree=decree.limited, who=who or "what brought it to 0 HP")
    return [Why.DECREED(*rules, "2.2.1", card=card, decree=words, source=effect)]


def spoken_of(subject: Subject, modifier: v.Modifier) -> Thing:
    """What a player cannot do is kept on their Capital, but said of the player."""
    decrees = (Decree.CANNOT_ATTACK, Decree.CANNOT_DRAW, Decree.CANNOT_PRODUCE)
    of_player = unlimited(modifier) in decrees
    return subject.controller if of_player and state.kind_of(subject) is Kind.CAPITAL else subject


def has(game: Game, card: GameObject, keyword: Keyword) -> bool:
    printed = keyword in card.definition.keywords
    if not printed and card.is_kraver and not card.in_play:
        # Of its unread paragraphs, only an Ethos that does not name the keyword cannot give it.
        card.definition.require_read(lambda u: u.mentions(keyword) or not u.mentions("ethos"))
    if is_unchanged(game, card):
        return printed
    effects = in_force(game, card, _gain_or_loss(keyword))
    had = printed or any(effect.modifier is keyword for effect in effects)
    return had and not precedence.loss(game, effects)


def lost(game: Game, subject: Subject, keyword: Keyword) -> InForce | None:
    """The effect without which a card would have a keyword."""
    if not isinstance(subject, GameObject):
        return None
    effects = in_force(game, subject, _gain_or_loss(keyword))
    had = keyword in subject.definition.keywords or any(e.modifier is keyword for e in effects)
    return precedence.loss(game, effects) if had else None


def _gain_or_loss(keyword: Keyword) -> Wanted:
    def wanted(modifier: v.Modifier) -> bool:
        if isinstance(modifier, v.Loses):
            return modifier.keyword is keyword
        return modifier is keyword or (modifier is Decree.LOSES_SOMA and keyword in v.SOMA)

    return wanted
