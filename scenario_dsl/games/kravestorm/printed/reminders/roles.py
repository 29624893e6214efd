"""Gives a verb's subject and objects their roles, so that ways of saying one thing come out alike.

"Bury it", "it is buried" and "you bury it" differ only in `who`. "It takes 2 damage" and "2 damage
is dealt to it" do not differ at all.
"""

from collections.abc import Sequence

from scenario_dsl.games.kravestorm.printed.reminders.terms import (
    CARD_VERBS,
    NOT,
    YOU,
    Misparsed,
    Term,
    role,
)

#: What a player does. With no object, the subject of these and of a card's verbs is the doer;
#: that of any other verb is what it happens to, as in "it moves".
_PLAYER_VERBS = frozenset(
    """burn choose control decline discard draw find look lose pay play respond reveal roll search
    shuffle spend target use win""".split()  # noqa: SIM905
)
#: Their object is a place, as in "it enters your Garrison".
_PLACE_ROLES = {"enter": "at", "hit": "at", "reach": "at", "leave": "from"}
_DAMAGE = ("damage", "attack_damage", "effect_damage", "recoil", "excess", "status_bonus")


def active(verb: str, subject: Term | None, objects: Sequence[Term], rest: Sequence[Term]) -> Term:
    root = verb.removeprefix("not_")
    if root == "take" and all(map(_is_damage, objects)):
        verb, roles = "deal", ("at", "what")
    elif root in _PLACE_ROLES:
        roles = ("what", _PLACE_ROLES[root])
    else:
        is_doer = objects or subject == YOU or root in CARD_VERBS | _PLAYER_VERBS
        roles = ("who" if is_doer else "what", "what")
    return settled(verb, [*_filled(roles, subject, objects), *rest])


def passive(verb: str, subject: Term | None, objects: Sequence[Term], rest: Sequence[Term]) -> Term:
    is_victim = verb == "hit" or (verb == "deal" and objects)
    roles = ("at", "what") if is_victim else ("what", "as")
    doer = "what" if verb == "hit" else "who"
    rest = [part._replace(name=doer) if _names_the_doer(part) else part for part in rest]
    return settled(verb, [*_filled(roles, subject, objects), *rest])


def _filled(roles: tuple[str, str], subject: Term | None, objects: Sequence[Term]) -> list[Term]:
    subjects = [role(roles[0], subject)] if subject else []
    return [*subjects, *(role(roles[1], each) for each in objects)]


def _is_damage(term: Term) -> bool:
    """As in "it takes 2 more", but not "it takes two of your slots"."""
    return (
        term.name in _DAMAGE
        or term == Term("anything", (Term("no"),))
        or (term.name == "amount" and not term.has("of"))
    )


def _names_the_doer(part: Term) -> bool:
    return part.name == "by" and part.parts[0].name != "amount"


def settled(verb: str, parts: Sequence[Term]) -> Term:
    """With one `not` for any negation: in the verb, beside it, or as in "no Kraver"."""
    found = []
    for part in parts:
        is_listed = sum(other.name == part.name for other in parts) > 1  # "one, two or none"
        if (
            part.name in ("who", "what", "at", "because")
            and part.parts[0].has("no")
            and not is_listed
        ):
            name, inner = part.parts[0]
            found += [NOT, role(part.name, Term(name, tuple(p for p in inner if p.name != "no")))]
        else:
            found.append(part)
    if found.count(NOT) > 1:
        raise Misparsed
    if verb.startswith("not_"):
        found = [part for part in found if part != NOT] if NOT in found else [*found, NOT]
    return Term(verb.removeprefix("not_"), tuple(found))
