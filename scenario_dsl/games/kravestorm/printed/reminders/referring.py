"""What a reminder's noun phrases and pronouns can mean."""

from collections.abc import Iterator, Sequence

from engine.kravestorm.vocabulary import Keyword
from scenario_dsl.games.kravestorm.printed.reminders.labels import KINDS, labelled
from scenario_dsl.games.kravestorm.printed.reminders.terms import ARTICLES, NOT, PRONOUNS, YOU, Term
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing

KEYWORDS = frozenset(keyword.name.lower() for keyword in Keyword)
#: What can be done to a card, so that "a buried card" or "burying" brings it up.
DEEDS = frozenset(
    """attach burn bury control copy deploy destroy discard draw exhaust forecast heal hijack
    lose_hp negate overdose ready relocate reroll return reveal search waste""".split()  # noqa: SIM905
)
_ABILITIES = frozenset(
    """effect ethos soma gamma side_effect deployment_ethos permanent_ethos attack_ethos
    defense_ethos""".split()  # noqa: SIM905
)
#: All that a phrase such as "an Exhausted Upgrade" may say of what it speaks of in general.
_GENERAL = KEYWORDS.union(DEEDS, _ABILITIES, KINDS, ("card", "permanent", "roll", "attack"))
_GENERAL |= {"nekthar", "unready", "each", "friendly", "enemy"}
_OWN_ARTICLES = (*map(Term, ARTICLES), *(Term("of", (Term(who),)) for who in ("self", "pronoun")))
#: These may be said of a state, and leave it the same state.
_ASIDES = ("being", "again", "already", "later", "this_way")
_SIDES = {"you": "friendly", "opponent": "enemy"}
#: A card in one of these is always its owner's (9.1.7).
_OWNERS_ZONES = ("hand", "deck", "discard_pile", "buried_zone")
#: What the parts of each of these are called.
_WHOLES = {
    "garrison": ("slot", "room", "position", "front", "rear", "capacity", "limit", "order"),
    "deck": ("top", "bottom"),
    "turn": ("play_phase", "ready_step"),
}


def refers(term: Term, thing: Thing) -> bool:
    """Whether a noun phrase can mean the thing."""
    labels = thing.labels
    if term.name in PRONOUNS:
        # On a permanent, "it" after "each Kraver" may as well be the card itself.
        is_many = {"each", "of_a_permanent"} <= labels or (
            "of_player" in labels and thing.number != "1"
        )
        is_wrong_number = "self" in labels if term.name == "they" else is_many
        return thing.in_focus and not is_wrong_number and _is_plain(term)
    if term.name == "self":
        return "self" in labels
    if term.name == "this":
        return bool(labels & {"self", "abstract"})
    if "self" in labels and term.name in _ABILITIES and _is_the_cards_own(term):
        return term.name in labels | {"effect"}
    said = description(term)
    if said is None:
        return False
    if "generic" in labels:
        return said == thing.called or (term.has("the") and said <= labels)
    if term.has("near") and "card" in labels and "host" not in labels:
        return False  # "This Kraver" is never another card, unless an Upgrade means its host.
    if term.has("each") and not labels & {"friendly", "enemy"} <= said:
        return False
    return _is_definite(term, said) and said <= labels | _also_called(thing)


def names(term: Term, thing: Thing) -> bool:
    """As `refers`, but "burying a card" names that card too."""
    return refers(term, thing) or (term.has("what") and is_the_effect(term, thing))


def _is_definite(term: Term, said: frozenset[str]) -> bool:
    is_a_name = term.name in KEYWORDS and not term.has("a")
    is_pointed_at = any(map(term.has, ("the", "near", "target", "each")))
    return is_a_name or is_pointed_at or said == {"capital", "friendly"}


def _also_called(thing: Thing) -> set[str]:
    """As in "the chosen one", and "each of the two targets"."""
    names = {"amount", thing.number or "amount"}
    if thing.labels & {"target", "chosen"}:
        names.add("choose")
    return names | {"each"} if "several" in thing.labels else names


def _is_plain(term: Term) -> bool:
    return all(part.name in ARTICLES for part in term.parts)


def _is_the_cards_own(ability: Term) -> bool:
    """ "This ability", "its Ethos", "your Gamma"."""
    is_definite = ability.name.endswith("_ethos") or any(map(ability.has, ("the", "near", "of")))
    return is_definite and set(ability.parts) <= {*_OWN_ARTICLES, Term("of", (YOU,))}


def description(term: Term) -> frozenset[str] | None:
    """The labels that a noun phrase gives its thing, or None if it says more than labels can."""
    labels = {term.name}
    for part in term.parts:
        inner = part.parts[0] if part.parts else None
        if inner is None:
            labels.add(part.name)
        elif part.name == "of" and inner.name in _SIDES:
            labels.add(_SIDES[inner.name])
        elif part.name == "of" and inner.name in ("anyone", "player") and not inner.has("the"):
            labels |= {"friendly", "enemy"}
        elif part.name == "which" and inner.name in DEEDS and _is_bare(inner):
            labels.add(inner.name)
        elif part.name == "which" and inner == Term("ready", (NOT, Term("being"))):
            labels.add("unready")
        else:
            return None
    return frozenset(labels.difference(ARTICLES))


def _is_bare(state: Term) -> bool:
    return set(state.parts) <= {*map(Term, _ASIDES), Term("who", (YOU,))}


def is_the_effect(term: Term, thing: Thing) -> bool:
    """Whether it names what acts on the thing: "this ability", "Pierce", "burning a card"."""
    if term.name in thing.labels & (KEYWORDS | DEEDS):
        objects = [part.parts[0] for part in term.parts if part.name == "what"]
        is_plain = all(part.name in (*ARTICLES, "this_way", "what") for part in term.parts)
        return is_plain and all(refers(each, thing) or _is_any(each, thing) for each in objects)
    if "generic" in thing.labels or not thing.labels:
        return False
    if term.name in ("effect", "ethos", "gamma", "bonus"):
        return _is_the_cards_own(term)
    if term.name == "pronoun":  # Where there is another card, "it" means that.
        return "card" not in thing.labels or bool(thing.labels & {"self", "of_player"})
    return term.name in ("this", "self")


def _is_any(term: Term, thing: Thing) -> bool:
    return term.name in thing.labels | {"card"} and _is_plain(term)


def is_its_player(term: Term, thing: Thing) -> bool:
    """Whether it names the player whose thing it is."""
    labels = thing.labels
    if term.name in ("owner", "controller"):
        holders = [part.parts[0] for part in term.parts if part.name == "of"]
        is_plain = all(part.name in (*ARTICLES, "of") for part in term.parts)
        return is_plain and all(each.name in PRONOUNS or refers(each, thing) for each in holders)
    said = {part.name for part in term.parts if part != Term("of", (YOU,))}
    if not said <= {*ARTICLES, "target", "choose", *(labels & {"each"})}:
        return False
    match term.name:
        case "you":
            return bool(labels & {"friendly", "generic"})
        case "they":
            return "friendly" not in labels
        case "everyone":
            return "each" in labels and not labels & {"friendly", "enemy"}
        case "player":
            return "friendly" not in labels and ("generic" in labels or not term.has("a"))
        case "opponent":
            return "enemy" in labels
    return False


def is_possessor(term: Term, possessed: str, thing: Thing) -> bool:
    """Whether "its", "your" or "of ..." says only what was meant anyway."""
    if possessed in _WHOLES.get(term.name, ()):
        holders = [part.parts[0] for part in term.parts if part.name == "of"]
        is_plain = all(part.name in (*ARTICLES, "of") for part in term.parts)
        return is_plain and all(is_possessor(each, term.name, thing) for each in holders)
    if not thing.labels:  # A rule that always holds, holds for anybody.
        return term.name in (*PRONOUNS, "you", "player", "opponent", "owner", "controller")
    if "chosen_deck" in thing.labels and term.name in ("player", "owner", *PRONOUNS):
        return all(part.name in (*ARTICLES, "choose", "of") for part in term.parts)
    if "of_player" in thing.labels:
        return is_its_player(term, thing)
    if possessed in _OWNERS_ZONES:
        is_borrowed = term.name == "you" and "control" in thing.labels
        if term.name == "controller" or is_borrowed:
            return False
    if (possessed, term.name) == ("garrison", "owner"):
        return False
    if term.name == "pronoun" and "each" in thing.labels:  # "Each goes with its Upgrades."
        return thing.in_focus
    return refers(term, thing) or is_its_player(term, thing)


def supposition(part: Term, thing: Thing) -> str | None:
    """The label that "if it is Wasted", "if this destroys it" or "if it has Robust" gives it."""
    if part.name not in ("when", "after", "because", "for", "thereby"):
        return None
    state = part.parts[0]
    if state.name == "have":
        held = [each for each in state.parts if not (each.name == "who" and _is_it(each, thing))]
        name = held[0].parts[0].name if len(held) == 1 and held[0].name == "what" else None
        return name if name in KEYWORDS else None
    return state.name if all(_adds_nothing(each, thing) for each in state.parts) else None


def _is_it(role: Term, thing: Thing) -> bool:
    return refers(role.parts[0], thing)


def _adds_nothing(part: Term, thing: Thing) -> bool:
    if part.name == "who":
        return part.parts[0] == YOU or is_the_effect(part.parts[0], thing)
    return _is_it(part, thing) if part.name == "what" else part.name in _ASIDES


def in_general(said: Sequence[Term], on_card: frozenset[str]) -> Iterator[Thing]:
    """What phrases such as "a Wasted Kraver", "Effect Damage" or "burying a card" bring up."""
    for role in said:
        if role.name not in ("who", "what", "at", "of", "from") or not role.parts:
            continue
        term = role.parts[0]
        called = description(Term(term.name, tuple(p for p in term.parts if p.name != "what")))
        if called is None or not called <= _GENERAL or term.has("the") or term.has("near"):
            continue
        # "Mobile lets you move it" says that the card has Mobile, or gives it.
        if term.name in KEYWORDS - on_card and not (term.has("plural") or term.has("a")):
            continue
        kind = ["kraver"] if term.name in KEYWORDS | DEEDS else []
        yield Thing(labelled(*called - {"each"}, *kind, "generic"), in_focus=False, called=called)
