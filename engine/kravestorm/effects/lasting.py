"""Instructions whose work outlasts them: modifiers (28.4, 28.7) and delayed instructions."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from engine.kernel import Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import copies, pending, subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.effects.modifier_words import duration_of, in_words, subject_of
from engine.kravestorm.events import Aside, Change, Flow, Gap, Why
from engine.kravestorm.queries import amounts, matching, selection, values
from engine.kravestorm.rules import damage_modifiers, durations
from engine.kravestorm.state import (
    Effect,
    EffectKind,
    Game,
    GameObject,
    InForce,
    Player,
    Term,
    Thing,
)
from engine.kravestorm.vocabulary import Decree, Keyword, object_kinds

_ON_AN_ATTACK = {
    EffectKind.ATTACK_ETHOS: "28.7.5",
    EffectKind.DEFENSE_ETHOS: "28.7.5",
    EffectKind.SIDE_EFFECT: "18.4.3",
}
_NEGATED: dict[v.Modifier, str] = {
    Decree.ETHOS_NEGATED: "Ethos",
    Decree.SIDE_EFFECT_NEGATED: "Side Effect",
    Decree.TEXT_NEGATED: "text",
}


@performs(v.Apply)
def apply(game: Game, effect: Effect, text: v.Apply) -> int:
    for_future = [each for each in text.modifiers if _is_for_future(effect, text, each)]
    others = [modifier for modifier in text.modifiers if modifier not in for_future]
    things = []
    if others:
        things = subjects.fitting(game, effect, text.subject, "affect", object_kinds.ANYTHING)
    terms, changed = _terms(game, effect, text, things), set()
    for modifier in others if terms else ():
        for thing, lasting in _for_each(game, effect, text, modifier, list(terms)).items():
            _attach(game, state.capital_for(thing), replace(lasting, term=terms[thing]))
            changed.add(thing)
            if thing is effect.source and effect.kind is EffectKind.DEFENSE_ETHOS:
                _count_prevented(game, effect, effect.source.lasting[-1])
    kept = sum(_keep_for_future(game, effect, text, modifier) for modifier in for_future)
    for modifier in others:
        _note_group(game, effect, text, modifier, next(iter(terms.values()), None))
    return len(changed) + kept


def _is_for_future(effect: Effect, text: v.Apply, modifier: v.Modifier) -> bool:
    return text.subject not in effect.chosen and object_kinds.is_for_what_comes(text, modifier)


@contextmanager
def _meaning_one(effect: Effect, subject: v.Selector, thing: Thing) -> Iterator[None]:
    """For a while, `it` and the subject's label mean just one of the things."""
    before = effect.it, effect.labelled, effect.read_ahead
    effect.read_ahead = {}
    if any(selection.followed(effect, named) is thing for named in effect.it):
        effect.it = (thing,)
    if label := getattr(subject, "label", 0):
        effect.labelled = {**effect.labelled, label: (thing,)}
    try:
        yield
    finally:
        effect.it, effect.labelled, effect.read_ahead = before


def _terms(
    game: Game, effect: Effect, text: v.Apply, things: list[Thing]
) -> dict[Thing, Term | None]:
    """The duration for each thing, as in “its controller's next turn”. One that is over is out."""
    if not (text.until and things):
        return dict.fromkeys(things)
    if not _refers_back(text.until):
        shared = durations.begin(game, effect, text.until)
        return dict.fromkeys(things, shared) if shared else {}
    terms: dict[Thing, Term | None] = {}
    for thing in things:
        with _meaning_one(effect, text.subject, thing):
            if term := durations.begin(game, effect, text.until):
                terms[thing] = term
    return terms


def _refers_back(until: v.Until) -> bool:
    pronouns = (v.Named.IT, v.Named.ITS_CONTROLLER, v.Named.ITS_OWNER)
    return any(isinstance(word, v.That) or word in pronouns for word in parts_of(until))


def _for_each(
    game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier, things: list[Thing]
) -> dict[Thing, InForce]:
    """What each thing is given, all worked out before any of them has it."""
    label = text.subject.label if isinstance(text.subject, v.Phrase) else 0
    words = parts_of((modifier, text.condition))
    if any(isinstance(word, v.That) and word.label == label for word in words):
        given = {}
        for thing in things:
            with _meaning_one(effect, text.subject, thing):
                given[thing] = _in_force(game, effect, text, modifier)
    else:
        given = dict.fromkeys(things, _in_force(game, effect, text, modifier))
    return {thing: given[thing] for thing in _changeable(game, things, given[things[0]])}


def _count_prevented(game: Game, effect: Effect, lasting: InForce) -> None:
    """A Defense Ethos is over before any damage is assigned, so it counts what it will prevent."""
    incoming, total = effect.incoming, v.Variable.DAMAGE_PREVENTED
    guards = object_kinds.guards_from_damage(lasting.modifier) and not lasting.redirect_to
    if incoming is None or not guards or total not in parts_of(effect.then):
        return
    works = lasting in damage_modifiers.modifiers(game, effect.source, v.Damage.ATTACK)
    amount = (
        max(0, incoming - damage_modifiers.modified(incoming, [lasting]).amount) if works else 0
    )
    effect.totals[total] += amount
    facts = {"amount": amount, "incoming": incoming}
    game.record(Gap.PREVENTED_IN_ADVANCE("16.5.3 17.3.9", effect=effect, **facts))


def _keep_for_future(game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier) -> bool:
    kept = _for_what_comes(game, effect, text, modifier)
    for lasting in kept:
        _attach(game, effect.controller.capital, lasting)
    return bool(kept)


def _note_group(
    game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier, term: Term | None
) -> None:
    """Remember an effect on all cards of a description, in case more arrive (later-arrivals)."""
    if object_kinds.may_reach_latecomers(text, modifier) and text.subject not in effect.chosen:
        unspoken = durations.view_for_later(game, effect)  # Not resolving, so it adds no steps.
        with suppress(Undetermined):
            game.on_groups += _for_what_comes(game, unspoken, text, modifier, term)


def _for_what_comes(
    game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier, term: Term | None = None
) -> list[InForce]:
    """One in all or, for “their next turn”, one for each player. `term` is begun already."""
    subject = text.subject
    assert isinstance(subject, v.Phrase)
    lasting = _in_force(game, effect, text, modifier)
    lasting.future_cards, lasting.next_only = subject, text.next_only
    game.affects_future_cards = True
    if not text.until:
        return [lasting]
    if not text.is_by_their_turns:
        lasting.term = term or durations.begin(game, effect, text.until)
        return [lasting] if lasting.term else []
    kept = []
    for player in _controllers(game, effect, subject):
        with _meaning_one(effect, subject, player):
            if theirs := durations.begin(game, effect, text.until):
                kept.append(replace(lasting, term=theirs, only_for=player))
    return kept


def _controllers(game: Game, effect: Effect, phrase: v.Phrase) -> list[Player]:
    """The players whose cards a phrase may describe."""
    capitals = v.Phrase(v.Noun.CAPITAL, side=phrase.side, whose=phrase.whose)
    return [state.player_of(capital) for capital in matching.matching(game, effect, capitals)]


def _in_force(game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier) -> InForce:
    named = effect.it
    amount = amounts.amount(game, effect, getattr(modifier, "amount", 0))
    other = _redirect_to(game, effect, modifier)
    original = copies.original(game, effect, modifier) if isinstance(modifier, v.Copies) else None
    effect.it = named
    view = durations.view_for_later(game, effect)
    if original and isinstance(modifier, v.Copies):
        view.chosen[modifier.original] = (original,)
    limit = getattr(modifier, "by", None) or getattr(modifier, "to", None)
    if limit and not isinstance(limit, v.Phrase):
        meant = matching.matching(game, effect, limit)
        view.chosen[limit] = tuple(selection.followed(effect, thing) for thing in meant)
    lasting = InForce(modifier, amount, view, text.this_turn, text.condition, other)
    lasting.since = 0 if effect.kind is EffectKind.EARLIER else len(game.trace.steps) + 1
    if not text.states_a_duration:
        is_defending = effect.kind is EffectKind.DEFENSE_ETHOS and game.attack is not None
        guards = object_kinds.guards_from_damage(modifier) or modifier is Decree.STOPS_ATTACK_DAMAGE
        lasting.this_attack = is_defending and guards
        lasting.open_ended = not lasting.this_attack
    return lasting


def _redirect_to(game: Game, effect: Effect, modifier: v.Modifier) -> GameObject | None:
    if not isinstance(modifier, v.Shield) or modifier.redirect_to is None:
        return None
    verb = "redirect damage to"
    cards = subjects.cards(game, effect, modifier.redirect_to, verb)
    if not (able := [card for card in cards if values.can_modify(card, modifier)]):
        raise Undetermined("somewhere to redirect the damage to")
    return subjects.only_one(game, effect, able, verb)


def _changeable(game: Game, things: list[Thing], lasting: InForce) -> list[Thing]:
    """The things that a modifier can change. The trace says why it cannot change the others."""
    modifier = lasting.modifier
    if unfit := [thing for thing in things if not values.can_modify(thing, modifier)]:
        game.record(Aside.CANNOT_BEAR("2.2", what=in_words(lasting), things=unfit))
    return [thing for thing in things if thing not in unfit and not _resists(game, thing, modifier)]


def _resists(game: Game, thing: Thing, modifier: v.Modifier) -> bool:
    keyword = getattr(modifier, "keyword", modifier)
    if isinstance(thing, state.Attack) and thing.assigning and isinstance(keyword, Keyword):
        too_late = Aside.KEYWORD_OFF if keyword is modifier else Aside.KEYWORD_KEPT
        game.record(too_late(card=thing, keyword=keyword, why=Why.ALREADY_ASSIGNING("17.3.1")))
        return True
    if modifier not in _NEGATED or not isinstance(thing, GameObject):
        return False
    if reasons := values.forbidden(game, thing, Decree.CANNOT_BE_NEGATED):
        what = Flow.PART_OF(part=_NEGATED[modifier], card=thing)
        game.record(Aside.NOT_NEGATED(event=what, reasons=reasons))
    return bool(reasons)


def _attach(game: Game, subject: GameObject | state.PendingEvent, lasting: InForce) -> None:
    if isinstance(subject, GameObject) and not lasting.future_cards:
        _change_text(game, subject, lasting)
    subject.lasting += (lasting,)
    if lasting.condition and subject not in game.conditional:
        game.conditional.append(subject)
    facts = {"what": in_words(lasting), "when": duration_of(lasting)}
    rules = _lasting_rules(subject, lasting)
    game.record(Change.LASTING(rules, subject=subject_of(subject, lasting), **facts))
    if isinstance(subject, GameObject) and not lasting.future_cards:
        _what_follows(game, subject, lasting)


def _change_text(game: Game, card: GameObject, lasting: InForce) -> None:
    match lasting.modifier:
        case v.Granted(ability):
            game.has_gained_text = True
            game.texts[type(ability)].append((card.card, ability))
        case v.Copies(words) as text:
            (original,) = lasting.view.chosen[words]
            assert isinstance(original, GameObject)
            game.has_gained_text = True
            lasting.copied = copies.as_a_copy(game, card, original, text)


def _what_follows(game: Game, card: GameObject, lasting: InForce) -> None:
    modifier = lasting.modifier
    if isinstance(modifier, v.Shield) and game.dealt[card.card]:
        game.record(Aside.ALREADY_DEALT("20.1.6", card=card))
    if isinstance(modifier, v.Copies) and not modifier.ethos_only:
        game.record(Gap.BECOMES_A_COPY("3.5.6", card=card))
    view = lasting.view
    of_an_attack = isinstance(view, Effect) and view.kind in _ON_AN_ATTACK
    if of_an_attack and lasting.open_ended and isinstance(modifier, v.Gets | Keyword):
        game.record(Gap.OUTLASTS_THE_ATTACK("28.7.2 28.4.2", effect=view, card=card))
    if not lasting.applies:
        return
    if isinstance(modifier, Keyword) and (by := values.lost(game, card, modifier)):
        game.record(Aside.KEYWORD_LOST("28.6.2", card=card, keyword=modifier, source=by))
    if modifier in v.SOMA:
        soma = {keyword for keyword in v.SOMA if values.has(game, card, keyword)}
        if Keyword.SOLITARY in soma and len(soma) > 1:
            game.record(Aside.SOLITARY_OVERRIDDEN("2.1 15.4.3", card=card))
    is_attacking = game.attack in game.stack and game.attack and game.attack.source is card
    if modifier is Decree.DOES_NOT_EXHAUST and is_attacking and not card.is_ready:
        game.record(Aside.ALREADY_EXHAUSTED("17.2.1(5) 17.5.1", card=card))
    if modifier in _NEGATED:
        _negate_pending(game, card, modifier)


def _lasting_rules(subject: GameObject | state.PendingEvent, lasting: InForce) -> str:
    if isinstance(subject, GameObject):
        return _rules_on_a_card(lasting)
    view = lasting.view
    assert isinstance(view, Effect)
    if isinstance(subject, state.Attack):
        return "17.2.3 28.1.7" if view.response else _ON_AN_ATTACK.get(view.kind, "28.1.7")
    return "27.6.5 28.10.2" if isinstance(lasting.modifier, v.Gets) else "28.1.7"


def _rules_on_a_card(lasting: InForce) -> str:
    own, modifier = "", lasting.modifier
    if isinstance(modifier, v.Gets):
        own = "3.5.15" if lasting.amount >= 0 else "3.5.22"
    elif isinstance(modifier, v.NextDamage):
        own = "20.1.8 28.1.6"
    elif isinstance(modifier, v.Copies):
        own = "3.5.6"
    elif modifier in _NEGATED:
        own = "3.5.19"
    own += " 28.1.6" if lasting.next_only else ""
    kind = lasting.view.kind if isinstance(lasting.view, Effect) else None
    for_the_attack = lasting.term and v.is_this_attack(lasting.term.until)
    if lasting.this_attack or (for_the_attack and kind is EffectKind.DEFENSE_ETHOS):
        return "28.7.5 16.5.5"
    if for_the_attack and kind is EffectKind.ATTACK_ETHOS:
        return f"28.7.5 16.4.9 {own}"
    if lasting.open_ended:
        return own or "2.1"
    stated = lasting.this_turn or lasting.condition or lasting.term
    return f"28.4.1 {'28.7.1' if stated else '29.3.4(permanently)'} {own}"


def _negate_pending(game: Game, card: GameObject, decree: v.Modifier) -> None:
    of_side_effect = decree is Decree.SIDE_EFFECT_NEGATED
    for event in game.pending_events:
        if not isinstance(event, Effect) or event.source is not card or event.negated:
            continue
        is_meant = (event.kind is EffectKind.SIDE_EFFECT) == of_side_effect
        if is_meant and event.kind is not EffectKind.DELAYED:
            pending.negate_event(game, event)
    attack = game.attack
    is_attacking = attack and attack.source is card and game.windows and attack in game.stack
    if is_attacking and decree is Decree.ETHOS_NEGATED:
        game.record(Aside.TOO_LATE_TO_NEGATE("16.4.7 27.1.4", card=card))
