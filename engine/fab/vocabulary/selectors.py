"""The objects that an instruction names, read as a card is loaded."""

from __future__ import annotations

from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.vocabulary import sorts
from engine.fab.vocabulary.phrases import Named, Quantifier
from engine.fab.vocabulary.scope import Referent, Scope, Senseless
from engine.fab.vocabulary.sorts import Sort


def objects(
    scope: Scope, selector: v.Selector, needed: Sort, doing: str, *, as_card: bool = False
) -> tuple[v.Selector, Sort]:
    """What an instruction acts on, which later words can then refer to.

    `as_card` is for what is done to a card, and not to the attack that stands for it (1.4.3e).
    """
    if isinstance(selector, Named):
        name, found = scope.name(selector, needed)
        selector = _as_card(scope, selector, name) if as_card else name
    elif isinstance(selector, v.TopCards):
        scope.name(Named.THEM if selector.whose == "their" else Named.YOU, Sort(0))
        selector, found = replace(selector, count=scope.amount(selector.count)), Sort.IN_DECK
    elif isinstance(selector, v.Plus):
        if selector.one.quantifier is not Quantifier.CHOSEN:
            raise Senseless("“plus” joins two choices.", "Write: a … plus 2 …")
        selector = v.Plus(scope.phrase(selector.one), scope.phrase(selector.others))
        scope.check(selector.one, scope.found(selector.one.description), needed, doing)
        found = scope.found(selector.others.description)
    else:
        selector = scope.phrase(selector)
        found = scope.found(selector.description)
    scope.check(selector, found, needed, doing)
    _refer(scope, selector, found)
    return selector, found


def _as_card(scope: Scope, said: Named, name: Named) -> Named:
    if said not in (Named.IT, Named.THEM) or not scope.it or name is not scope.it.name:
        return name
    check_no_rival(scope.it)
    return Named.ITS_SOURCE if scope.it.by_proxy else name


def check_no_rival(it: Referent) -> None:
    if it.rival:
        advice = "Write “this” if that is meant, or put what is said of the earlier object first."
        raise Senseless(f"“it” could mean {it.rival}, or the object named before that.", advice)


def _refer(scope: Scope, selector: v.Selector, found: Sort) -> None:
    """As the engine does when it selects."""
    if selector is Named.THIS:
        scope.mention(Named.THIS)
    if selector in (Named.THIS, Named.YOU, Named.IT):
        return
    scope.them |= bool(found & Sort.HERO)
    if sorts.is_hero(selector):
        scope.it = scope.it and scope.it._replace(plural=False)
    else:
        is_plural = not isinstance(selector, Named) and getattr(selector, "count", None) != 1
        scope.it = Referent(found, plural=is_plural)


def narrowed(selector: v.Selector, *more: frozenset[str] | v.InZone | v.Test) -> v.Selector:
    """With words that go without saying. A zone is added only where the text gives no place."""
    if isinstance(selector, v.Plus):
        one, others = (narrowed(part, *more) for part in (selector.one, selector.others))
        assert isinstance(one, v.Phrase) and isinstance(others, v.Phrase)
        return v.Plus(one, others)
    if not isinstance(selector, v.Phrase):
        return selector
    words, qualifiers = selector.description.words, selector.description.qualifiers
    for each in more:
        if isinstance(each, frozenset):
            words += (each,)
        elif isinstance(each, v.Test) or not _has_place(selector.description):
            qualifiers += (each,)
    return replace(selector, description=v.Description(words, qualifiers))


def _has_place(description: v.Description) -> bool:
    is_in_arena = sorts.described(description) in sorts.PRESENT
    qualifiers = description.qualifiers
    return is_in_arena or any(
        isinstance(q, v.InZone) or getattr(q, "words", "") == "among them" for q in qualifiers
    )
