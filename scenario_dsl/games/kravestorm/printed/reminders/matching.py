"""Whether a claim says what a fact says, of one thing. Every part of the claim must be allowed."""

from engine.kravestorm.vocabulary import Keyword, Position
from scenario_dsl.games.kravestorm.printed.reminders.meaning import CARD_VERBS, Term
from scenario_dsl.games.kravestorm.printed.reminders.rulebook import Fact, Pattern
from scenario_dsl.games.kravestorm.printed.reminders.things import STATUSES, Thing

KEYWORDS = frozenset(keyword.name.lower() for keyword in Keyword)
PRONOUNS = ("pronoun", "they")
#: A fact may ask for these, but they make no true claim false.
_HARMLESS = frozenset(
    {"the", "near", "a", "plural", "normal", "back", "directly", "particle", "this_way", "at_once"}
)
_ARTICLES = ("the", "near", "a", "plural")
#: A card in one of these is always its owner's (9.1.7).
_OWNERS_ZONES = ("hand", "deck", "discard_pile", "buried_zone")
_STEPS = {STATUSES[each]: str(each.quarter_turns) for each in Position}
_RANGES = ("between", "or_more", "or_less")


def holds(claim: Term, fact: Fact, thing: Thing) -> bool:
    if not all(need & thing.labels for need in fact.needs):
        return False
    premises = frozenset().union(*fact.needs) & thing.labels
    rest = tuple(part for part in claim.parts if not _is_premise(part, premises, thing))
    return _fits(claim._replace(parts=rest), fact.pattern, thing) or _fits(
        claim, fact.pattern, thing
    )


def supposition(part: Term, thing: Thing) -> str | None:
    """The label that "if it is Wasted" or "if it has Robust" gives the thing."""
    if part.name not in ("when", "after", "because", "for"):
        return None
    state = part.parts[0]
    rest = [each for each in state.parts if not (each.parts and refers(each.parts[0], thing))]
    if state.name == "have" and len(rest) == 1 and rest[0].name == "what":
        return rest[0].parts[0].name if rest[0].parts[0].name in KEYWORDS else None
    said = [
        each for each in rest if each != Term("who", (Term("you"),)) and each.name != "this_way"
    ]
    return None if said else state.name


def _is_premise(part: Term, premises: frozenset[str], thing: Thing) -> bool:
    return supposition(part, thing) in premises


def _fits(term: Term, pattern: Pattern, thing: Thing) -> bool:
    if any(_stands_for(name, term, thing) for name in pattern.names & _SPECIAL):
        return True
    if term.name not in pattern.names - _SPECIAL:
        return False
    parts = _with_count(term, pattern)
    unmet = {slot for slot in pattern.slots if slot.required}
    for part in parts:
        met = {s for s in pattern.slots if any(_fits(part, each, thing) for each in s.options)}
        if not met and not _goes_without_saying(part, term, pattern, thing):
            return False
        unmet -= met
    return not unmet


def _with_count(term: Term, pattern: Pattern) -> tuple[Term, ...]:
    """Where the fact gives a number, "a slot" and "the top card" say that it is 1."""
    names = (name for slot in pattern.slots for each in slot.options for name in each.names)
    is_counted = any(name.isdigit() or name in ("N", "S") for name in names)
    if is_counted and term.has("a") and not any(part.name.isdigit() for part in term.parts):
        return (*term.parts, Term("1"))
    return term.parts


_SPECIAL = frozenset({"it", "doing_it", "its_player", "N", "S", "no_row"})


def _stands_for(name: str, term: Term, thing: Thing) -> bool:
    match name:
        case "it":
            return refers(term, thing)
        case "doing_it":
            return _is_the_effect(term, thing)
        case "its_player":
            return _is_its_player(term, thing)
        case "N":
            return term.name in (thing.number, "that_much")
        case "S":
            return {term.name} == {_STEPS[label] for label in thing.labels & _STEPS.keys()}
    return bool(results := _results(term)) and results <= thing.unlisted


def _results(term: Term) -> set[int]:
    numbers = [int(part.name) for part in term.parts if part.name.isdigit()]
    if not numbers or any(not part.name.isdigit() and part.name != "a" for part in term.parts):
        return set()
    if term.name not in (*_RANGES, "amount"):
        return set()
    low = 1 if term.name == "or_less" else numbers[0]
    return set(range(low, (20 if term.name == "or_more" else numbers[-1]) + 1))


def _goes_without_saying(part: Term, whole: Term, pattern: Pattern, thing: Thing) -> bool:
    if part.name in _HARMLESS:
        return True
    if part.name == "of":
        holders = {
            n
            for s in pattern.slots
            for o in s.options
            if "of" in o.names
            for x in o.slots
            for y in x.options
            for n in y.names
        }
        names_a_player = holders & {"you", "opponent", "owner", "controller", "its_player"}
        return not names_a_player and _is_possessor(part.parts[0], whole.name, thing)
    if pattern.mentions(part.name):
        return False
    match part.name:
        case "can":
            return whole.has("not")
        case "must":
            return whole.has("not") or not pattern.mentions("can")
        case "who" if whole.name in CARD_VERBS:
            return refers(part.parts[0], thing)
        case "who":
            doer = part.parts[0]
            return doer == Term("you") or _is_its_player(doer, thing) or _is_the_effect(doer, thing)
        case "what":
            return whole.name not in CARD_VERBS and refers(part.parts[0], thing)
    return False


def _is_possessor(term: Term, possessed: str, thing: Thing) -> bool:
    if not thing.labels:  # A rule that always holds, holds for anybody.
        return term.name in (*PRONOUNS, "you", "player", "opponent", "owner", "controller")
    if "of_player" not in thing.labels:
        wrong = "controller" if possessed in _OWNERS_ZONES else "owner"
        if term.name == wrong and possessed in (*_OWNERS_ZONES, "garrison"):
            return False
        if term.name == "you" and possessed in _OWNERS_ZONES and "control" in thing.labels:
            return False
        if refers(term, thing):
            return True
    return _is_its_player(term, thing)


def _is_its_player(term: Term, thing: Thing) -> bool:
    labels = thing.labels
    if term.name in ("owner", "controller"):
        holders = [part.parts[0] for part in term.parts if part.name == "of"]
        only = all(part.name in (*_ARTICLES, "of") for part in term.parts)
        return only and all(each.name in PRONOUNS or refers(each, thing) for each in holders)
    said = {part.name for part in term.parts if part != Term("of", (Term("you"),))} - {*_ARTICLES}
    if not said <= labels & {"each"} | {"target", "choose"}:
        return False
    match term.name:
        case "you":
            return bool(labels & {"friendly", "generic"})
        case "they":
            return "friendly" not in labels
        case "player":
            is_general = "generic" in labels or term.has("each")
            return "friendly" not in labels and (is_general or not term.has("a"))
        case "opponent":
            return "enemy" in labels
    return False


def _is_the_effect(term: Term, thing: Thing) -> bool:
    """ "This", "this ability", "Pierce" or "burning a card"."""
    if term.name in thing.labels & (KEYWORDS | DEEDS):
        objects = [part.parts[0] for part in term.parts if part.name == "what"]
        plain = all(part.name in _HARMLESS | {"what"} for part in term.parts)
        return plain and all(refers(each, thing) or _is_any_card(each) for each in objects)
    if "generic" in thing.labels or not thing.labels:
        return False
    if term.name in ("effect", "ethos", "gamma", "bonus"):
        is_own = term.has("the") or term.has("near") or term.has("of")
        return is_own and all(
            p.name in _ARTICLES or p == Term("of", (Term("self"),)) for p in term.parts
        )
    return not term.parts and term.name in ("this", "self", "pronoun")


def _is_any_card(term: Term) -> bool:
    return term.name in ("card", "kraver") and all(part.name in _ARTICLES for part in term.parts)


#: What can have been done to a card, so that "a buried card" or "burying" brings it up.
DEEDS = frozenset(
    """attach burn bury control copy deploy destroy discard draw exhaust forecast heal hijack
    lose_hp negate overdose ready relocate reroll return reveal search waste""".split()  # noqa: SIM905
)


def description(term: Term) -> frozenset[str] | None:
    """The labels that a noun phrase gives its thing, or None if it says more than labels can."""
    labels = {term.name}
    for part in term.parts:
        inner = part.parts[0] if part.parts else None
        if part.name == "of" and inner and inner.name in ("you", "opponent"):
            labels.add("friendly" if inner.name == "you" else "enemy")
        elif part.name == "which" and inner and inner.name in DEEDS and _is_bare(inner):
            labels.add(inner.name)
        elif inner:
            return None
        elif part.name not in _ARTICLES:
            labels.add(part.name)
    return frozenset(labels)


def _is_bare(state: Term) -> bool:
    bare = (Term("again"), Term("this_way"), Term("who", (Term("you"),)))
    return all(part in bare for part in state.parts)


def refers(term: Term, thing: Thing) -> bool:
    """Whether a noun phrase can mean the thing."""
    labels = thing.labels
    if term.name in PRONOUNS:
        wrong_number = term.name == "they" and "self" in labels
        return thing.in_focus and not wrong_number and all(p.name == "plural" for p in term.parts)
    if term.name in ("self", "this"):
        return not term.parts and (
            "self" in labels or (term.name == "this" and "abstract" in labels)
        )
    is_own_ability = "self" in labels and term.name in _ABILITIES
    if is_own_ability and term.has("of"):
        term = term._replace(parts=tuple(_without_possessor(part) for part in term.parts))
    said = description(term)
    if said is None:
        return False
    if "generic" in labels:
        return said == thing.called or (term.has("the") and said <= labels)
    if term.has("near") and term.name in ("kraver", "card", "upgrade", "capital", "nekthery"):
        return "self" in labels and said <= labels
    is_definite = any(map(term.has, ("the", "near", "target", "each"))) or term.name in KEYWORDS
    is_definite = is_definite or said == {"capital", "friendly"}
    if term.name == "one":
        said -= {"one"}
    extra = {"effect"} if is_own_ability else set()
    if labels & {"target", "chosen"}:
        extra |= {"choose", "each"} if labels & {"several", "up_to"} else {"choose"}
    return is_definite and said - {thing.number} <= labels | extra


_ABILITIES = frozenset(
    {"effect", "ethos", "soma", "gamma", "side_effect"}
    | {"deployment_ethos", "permanent_ethos", "attack_ethos", "defense_ethos"}
)


def _without_possessor(part: Term) -> Term:
    is_own = part.name == "of" and part.parts[0] in (Term("self"), Term("you"), Term("pronoun"))
    return Term("the") if is_own else part
