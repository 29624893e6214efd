"""Instructions whose work outlasts them: modifiers (28.4, 28.7) and delayed instructions."""

from dataclasses import replace

from engine.kernel import Note, Undetermined
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import pending, subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Change, Flow, Says, Why
from engine.kravestorm.queries import amounts, matching, selection, targets, values
from engine.kravestorm.rules import durations
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, InForce, Thing
from engine.kravestorm.vocabulary import Decree, Happening, Keyword, Named, object_kinds

_ON_AN_ATTACK = {
    EffectKind.ATTACK_ETHOS: "28.7.5",
    EffectKind.DEFENSE_ETHOS: "28.7.5",
    EffectKind.SIDE_EFFECT: "18.4.3",
}
_TURN_EVENTS = (Happening.TURN_STARTS, Happening.TURN_ENDS)


@performs(v.Apply)
def apply(game: Game, effect: Effect, text: v.Apply) -> int:
    for_future = [each for each in text.modifiers if _is_for_future(effect, text.subject, each)]
    others = [modifier for modifier in text.modifiers if modifier not in for_future]
    things = []
    if others:
        things = subjects.fitting(game, effect, text.subject, "affect", object_kinds.ANYTHING)
    named, changed = effect.it, set()
    term = durations.begin(game, effect, text.until) if text.until else None
    if text.until and not term:
        return 0
    for modifier in others if things else ():
        lasting = _in_force(game, effect, text, modifier, named)
        for thing in _changeable(game, things, lasting):
            _attach(game, state.capital_for(thing), replace(lasting, term=term))
            changed.add(thing)
    for modifier in for_future:
        assert isinstance(text.subject, v.Phrase)
        lasting = replace(_in_force(game, effect, text, modifier, named), future_cards=text.subject)
        game.affects_future_cards = True
        _attach(game, effect.controller.capital, replace(lasting, term=term))
    return len(changed) + len(for_future)


def _is_for_future(effect: Effect, subject: v.Selector, modifier: v.Modifier) -> bool:
    return subject not in effect.chosen and object_kinds.is_for_future_cards(subject, modifier)


def _in_force(
    game: Game, effect: Effect, text: v.Apply, modifier: v.Modifier, named: tuple[Thing, ...]
) -> InForce:
    amount = amounts.amount(game, effect, getattr(modifier, "amount", 0))
    other = _redirect_to(game, effect, modifier)
    effect.it = named
    view = effect.derive(effect.kind, effect.controller, effect.then)
    view.response = effect.response
    lasting = InForce(modifier, amount, view, text.this_turn, text.condition, other)
    if not text.states_a_duration:
        guards = (
            isinstance(modifier, v.Takes | v.Shield) or modifier is Decree.CANNOT_BE_DEALT_DAMAGE
        )
        is_defending = effect.kind is EffectKind.DEFENSE_ETHOS and game.attack is not None
        lasting.this_attack = guards and is_defending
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
    if isinstance(thing, state.Attack) and thing.assigning and isinstance(modifier, Keyword):
        why = Why.ALREADY_ASSIGNING("17.3.1")
        game.record(Aside.KEYWORD_OFF(card=thing, keyword=modifier, why=why))
        return True
    if modifier is not Decree.ETHOS_NEGATED or not isinstance(thing, GameObject):
        return False
    if reasons := values.forbidden(game, thing, Decree.CANNOT_BE_NEGATED):
        game.record(Aside.NOT_NEGATED(event=Flow.ETHOS_OF(card=thing), reasons=reasons))
    return bool(reasons)


def _attach(game: Game, subject: GameObject | state.PendingEvent, lasting: InForce) -> None:
    subject.lasting += (lasting,)
    if lasting.condition and subject not in game.conditional:
        game.conditional.append(subject)
    facts = {"what": in_words(lasting), "when": duration_of(lasting)}
    rules = _lasting_rules(subject, lasting)
    game.record(Change.LASTING(rules, subject=subject_of(subject, lasting), **facts))
    if not isinstance(subject, GameObject):
        return
    if isinstance(lasting.modifier, v.Shield) and game.dealt[subject.card]:
        game.record(Aside.ALREADY_DEALT("20.1.6", card=subject))
    if lasting.modifier in v.SOMA:
        soma = {keyword for keyword in v.SOMA if values.has(game, subject, keyword)}
        if Keyword.SOLITARY in soma and len(soma) > 1:
            game.record(Aside.SOLITARY_OVERRIDDEN("2.1 15.4.3", card=subject))
    if lasting.modifier is Decree.ETHOS_NEGATED:
        _negate_pending_ethos(game, subject)


def duration_of(lasting: InForce) -> Note | str:
    """How long it lasts, in words that follow `in_words`."""
    if lasting.term:
        return lasting.term.words
    if lasting.this_attack:
        return Says.THIS_ATTACK()
    if lasting.this_turn:
        return Says.THIS_TURN()
    return Says.WHILE() if lasting.condition else ""


def subject_of(bearer: GameObject | state.PendingEvent, lasting: InForce) -> Thing | Note:
    """What a modifier is said of. One kept on a Capital may be for its player or future cards."""
    if not lasting.future_cards:
        return values.spoken_of(bearer, lasting.modifier)
    assert isinstance(lasting.view, Effect)
    return Says.EACH(wanted=targets.describe(lasting.view, lasting.future_cards))


def _lasting_rules(subject: GameObject | state.PendingEvent, lasting: InForce) -> str:
    if isinstance(subject, GameObject):
        return _rules_on_a_card(lasting)
    view = lasting.view
    assert isinstance(view, Effect)
    if isinstance(subject, state.Attack):
        return "17.2.3 28.1.7" if view.response else _ON_AN_ATTACK.get(view.kind, "28.1.7")
    return "27.6.5 28.10.2" if isinstance(lasting.modifier, v.Gets) else "28.1.7"


def _rules_on_a_card(lasting: InForce) -> str:
    own = ""
    if isinstance(lasting.modifier, v.Gets):
        own = "3.5.15" if lasting.amount >= 0 else "3.5.22"
    elif isinstance(lasting.modifier, v.NextDamage):
        own = "20.1.8 28.1.6"
    elif lasting.modifier is Decree.ETHOS_NEGATED:
        own = "3.5.19"
    if lasting.this_attack:
        return "28.7.5 16.5.5"
    if lasting.open_ended:
        return own or "2.1"
    stated = lasting.this_turn or lasting.condition or lasting.term
    return f"28.4.1 {'28.7.1' if stated else '29.3.4(permanently)'} {own}"


def _negate_pending_ethos(game: Game, kraver: GameObject) -> None:
    not_ethos = (EffectKind.SIDE_EFFECT, EffectKind.DELAYED)
    for event in game.pending_events:
        is_ethos = isinstance(event, Effect) and event.kind not in not_ethos
        if is_ethos and event.source is kraver and not event.negated:
            pending.negate_event(game, event)
    attack = game.attack
    if attack and attack.source is kraver and game.windows and attack in game.stack:
        game.record(Aside.TOO_LATE_TO_NEGATE("16.4.7 27.1.4", card=kraver))


def in_words(lasting: InForce) -> Note:
    """A modifier in words: "gets +2 attack"."""
    amount, signed = lasting.amount, f"{lasting.amount:+}".replace("-", "−")
    match lasting.modifier:
        case v.Gets(stat):
            return Says.GETS(amount=signed, stat=stat)
        case Keyword() as keyword:
            return Says.GAINS(keyword=keyword)
        case v.Shield() if lasting.redirect_to:
            return Says.REDIRECTS(amount=amount, other=lasting.redirect_to)
        case v.Shield():
            return Says.SHIELDED(amount=amount)
        case v.NextDamage():
            return Says.NEXT_DAMAGE(amount=signed)
        case v.Takes(v.Taking.EXTRA, _, kind):
            much = f"{abs(amount)} {'more' if amount > 0 else 'less'}"
            return Says.TAKES(much=much, kind=kind or "damage")
        case v.Takes(how, _, kind):
            much = f"at most {amount}" if how is v.Taking.AT_MOST else how
            return Says.TAKES(much=much, kind=kind or "damage")
        case decree:
            return Says.DECREE(decree=decree)


def _can_happen(game: Game, later: Effect, when: v.When) -> bool:
    subject = when.subject
    if subject is None or not (isinstance(subject, Named) or subject in later.chosen):
        return True
    things = matching.matching(game, later, subject)
    able = object_kinds.HAPPENS_TO[when.happening]
    # A card that is yet to enter play will be a new object, which these words do not name (9.1.4).
    if any(state.kind_of(thing) & able and not getattr(thing, "became", None) for thing in things):
        return True
    game.record(Aside.NOTHING_TO_AWAIT("28.7.4 2.2", things=things, happening=when.happening))
    return False


def _is_for_this_attack(game: Game, effect: Effect, when: v.When) -> bool:
    if effect.kind in (EffectKind.ATTACK_ETHOS, EffectKind.DEFENSE_ETHOS):
        return when.happening not in _TURN_EVENTS
    if when.happening is Happening.DEALS_ATTACK_DAMAGE and when.subject and game.attack:
        return matching.matching(game, effect, when.subject) == [game.attack.source]
    return when.happening is Happening.ATTACK_ENDS


@performs(v.Later)
def delay(game: Game, effect: Effect, text: v.Later) -> int:
    later = effect.derive(EffectKind.DELAYED, effect.controller, text.then)
    # These words mean what they mean now, not whatever they may mean by then.
    for name in (Named.THE_ATTACKER, Named.THE_DEFENDER, Named.THE_ATTACHED_CARD):
        if things := matching.matching(game, effect, name):
            later.chosen[name] = tuple(things)
    later.it = tuple(selection.followed(effect, thing) for thing in effect.it)
    happening = text.when.happening
    attack = game.attack if _is_for_this_attack(game, effect, text.when) else None
    if happening is Happening.ATTACK_ENDS and attack not in game.stack:
        game.record(Aside.NOTHING_TO("28.1.7 28.2.4", verb="wait for: no attack is pending"))
        return 0
    if not _can_happen(game, later, text.when):
        return 0
    game.delayed.append(state.Delayed(text.when, later, attack))
    rules = "28.7.4 16.4.9" if effect.kind is EffectKind.ATTACK_ETHOS and attack else "28.7.4"
    rules += " 17.4.4" if effect.kind is EffectKind.DEFENSE_ETHOS else ""
    game.record(Flow.DELAYS(rules, effect=effect))
    return 1
