"""A modifier that is in force, in words: for the trace, and for a picture of the board."""

from engine.kernel import Note, listed
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Says
from engine.kravestorm.queries import descriptions, values
from engine.kravestorm.state import Effect, GameObject, InForce, PendingEvent, Thing
from engine.kravestorm.vocabulary import Keyword, Taking

_ABILITIES: dict[type, str] = {
    v.Activated: "an activated ability",
    v.Triggered: "a triggered ability",
    v.Replacement: "a replacement effect",
    v.Continuous: "a continuous ability",
    v.SideEffect: "a Side Effect",
}


def subject_of(bearer: GameObject | PendingEvent, lasting: InForce) -> Thing | Note:
    """What a modifier is said of. One kept on a Capital may be for its player or future cards."""
    if not lasting.future_cards:
        return values.spoken_of(bearer, lasting.modifier)
    assert isinstance(lasting.view, Effect)
    which = Says.THE_NEXT if lasting.next_only else Says.EACH
    return which(wanted=descriptions.describe(lasting.view, lasting.future_cards))


def duration_of(lasting: InForce) -> Note | str:
    """How long it lasts, in words that follow `in_words`."""
    span: Note | str = ""
    if lasting.term:
        span = lasting.term.words
    elif lasting.this_attack:
        span = Says.THIS_ATTACK()
    elif lasting.this_turn:
        span = Says.THIS_TURN()
    return Says.WHILE(span=span) if lasting.condition else span


def in_words(lasting: InForce) -> Note:
    """A modifier in words: "gets +2 attack"."""
    least = getattr(lasting.modifier, "least", 0)
    return Says.AT_LEAST(what=_plainly(lasting), least=least) if least else _plainly(lasting)


def _plainly(lasting: InForce) -> Note:
    amount, signed = lasting.amount, f"{lasting.amount:+}".replace("-", "−")
    match lasting.modifier:
        case v.Gets(stat, kind=nekthar):
            return Says.GETS(amount=signed, stat=f"{stat} in {nekthar}" if nekthar else stat)
        case v.Sets(stat):
            return Says.SETS(amount=amount, stat=stat)
        case Keyword() as keyword:
            return Says.GAINS(keyword=keyword)
        case v.Loses(keyword):
            return Says.LOSES(keyword=keyword)
        case v.Granted(ability):
            return Says.GRANTED(what=_ability(ability), source=lasting)
        case v.Copies(original, ethos_only):
            copies = Says.COPIES_ETHOS if ethos_only else Says.COPIES
            return copies(name=_meant(lasting, original))
        case v.Guarded(decree, by):
            return Says.LIMITED_DECREE(decree=decree.limited, who=_meant(lasting, by))
        case v.Shield(_, _, kind) if lasting.redirect_to:
            return Says.REDIRECTS(amount=amount, kind=kind or "damage", other=lasting.redirect_to)
        case v.Shield(_, _, kind):
            return Says.SHIELDED(amount=amount, kind=kind or "damage")
        case v.NextDamage():
            return Says.NEXT_DAMAGE(amount=signed)
        case v.Deals(_, kind, to):
            whom = Says.TO(who=_meant(lasting, to)) if to else ""
            return Says.DEALS(much=_more_or_less(amount), kind=kind or "damage", to=whom)
        case v.Takes(how, _, kind, by):
            source = Says.FROM(who=_meant(lasting, by)) if by else ""
            damage = f"{kind or 'damage'}{' (rounded up)' if how is Taking.HALF_UP else ''}"
            return Says.TAKES(much=_taking(how, amount), kind=damage, source=source)
        case decree:
            return Says.DECREE(decree=decree)


def _ability(ability: v.Ability) -> str:
    if isinstance(ability, v.EthosText):
        return f"{'an' if ability.category is v.Ethos.ATTACK else 'a'} {ability.category}"
    return _ABILITIES[type(ability)]


def _more_or_less(amount: int) -> str:
    return f"{abs(amount)} {'more' if amount > 0 else 'less'}"


def _taking(how: Taking, amount: int) -> str:
    if how is Taking.AT_MOST:
        return f"at most {amount}" if amount else "no"
    if how is Taking.EXTRA:
        return _more_or_less(amount)
    return Taking.HALF if how is Taking.HALF_UP else how


def _meant(lasting: InForce, selector: v.Selector) -> Note | str:
    view = lasting.view
    if selector in view.chosen:
        return listed(view.chosen[selector])
    assert isinstance(view, Effect)
    assert isinstance(selector, v.Phrase)
    return Says.EACH(wanted=descriptions.describe(view, selector))
