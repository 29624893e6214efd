"""Other ways to put a claim, so that a fact need be written in only one of them."""

from collections.abc import Iterator, Sequence

from scenario_dsl.games.kravestorm.printed.reminders import referring
from scenario_dsl.games.kravestorm.printed.reminders.labels import STATUSES
from scenario_dsl.games.kravestorm.printed.reminders.terms import NOT, YOU, Claim, Term, role
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing

#: A verb that may be said for others, though not the other way round.
_NEAR_SYNONYMS = {
    "affect": ("change",),
    "allow": ("count",),
    "change": ("affect",),
    "fall": ("reduce",),
    "happen": ("work", "trigger", "resolve"),
    "protect": ("defend", "affect"),
    "recover": ("ready", "heal"),
    "relocate": ("move",),
    "return": ("move",),
    "share": ("divide",),
    "spend": ("pay", "use"),
    "spill": ("skip",),
    "take": ("move",),
    "work": ("trigger", "happen"),
}
_THIS = role("what", Term("this"))
#: With one of these, saying a deed again says more than when it happens.
_NO_ECHO = ("not", "can", "too", "again", "afterward")


def forms(claim: Claim, things: Sequence[Thing]) -> set[Term]:
    """A command has the part `do`, and "you" as its doer if a fact asks for one."""
    term = claim.term
    synonyms = (term._replace(name=name) for name in _NEAR_SYNONYMS.get(term.name, ()))
    terms = {term, *synonyms, *_as_a_status(term), *_with_a_plainer_verb(term)}
    if claim.is_command:
        terms = {each.plus(Term("do")) for each in terms}
        terms |= {each.plus(role("who", YOU)) for each in terms}
    terms.update(_as_timing(claim, things))
    return terms | {each.plus(*claim.carried) for each in terms}


def _recast(term: Term, verb: str, without: Term | None = None, **roles: str) -> Term:
    kept = (part for part in term.parts if part != without)
    return Term(verb, tuple(part._replace(name=roles.get(part.name, part.name)) for part in kept))


def _as_a_status(term: Term) -> Iterator[Term]:
    """ "It turns to Wasted" and "that leaves it Exhausted"."""
    for status in STATUSES.values():
        for part in {role("as", Term(status)), role("at", Term(status))}.intersection(term.parts):
            if term.name in ("turn", "move", "return", "make", "gain"):
                yield _recast(term, status, part)
            elif term.name == "leave":
                yield _recast(term, status, part, **{"what": "who", "from": "what"})


def _with_a_plainer_verb(term: Term) -> Iterator[Term]:
    match term.name:
        case "turn" | "move" if term.has("upright"):
            yield _recast(term, "ready", Term("upright"))
        case "give" if term.has("sideways") or term.has("upside_down"):  # "a quarter turn"
            yield _recast(term, "turn")
        case "trigger" if term.has("who"):  # "Kinswap triggers this too."
            yield _recast(term, "count", _THIS, who="what")
        case "do" if [part.name for part in term.parts] == ["who"]:  # "Any Kraver will do."
            yield _recast(term, "count", who="what")
        case "stay" if term.has("that_way"):
            yield _recast(term, "affect", Term("that_way")).plus(NOT)
        case "prevent" if not (term.has("who") or term.has("not")):  # "This stops."
            yield _recast(term, "end")
        case "deal" if term.has("by") and not term.has("at"):  # "Attacks deal it 3 extra damage."
            yield _recast(term, "deal", what="at", by="what")


def _as_timing(claim: Claim, things: Sequence[Thing]) -> Iterator[Term]:
    """ "You draw before the damage is dealt" says when "this" happens, if the text has you draw."""
    verb, parts = claim.term
    core = [part for part in parts if part.name in ("who", "what")]
    rest = [part for part in parts if part not in core]
    if not rest or any(part.name in _NO_ECHO for part in rest):
        return
    is_echo = not claim.is_command and any(_repeats(verb, core, each) for each in things)
    if is_echo or (verb == "do" and _THIS in core):
        yield Term("happen", (_THIS, *rest))


def _repeats(verb: str, core: Sequence[Term], thing: Thing) -> bool:
    if verb not in thing.labels & referring.DEEDS or "in_text" not in thing.labels:
        return False
    named = (part.parts[0] for part in core)
    return all(referring.is_its_player(x, thing) or referring.refers(x, thing) for x in named)
