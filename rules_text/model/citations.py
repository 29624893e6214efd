"""Citations: `17.3.9` is a rule, `17.2.1(18)` its step 18, `29.2(pierce)` an entry inside it."""

import re

COUNTING_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
DIVISION = re.compile(
    r"\b(?:(?i:part|book|volume) |(?i:section|chapter) (?!\d)|^(?=[IVX]+\. ))"
    rf"(?P<number>(?i:{'|'.join(COUNTING_WORDS)})|[0-9]{{1,2}}|[IVX]{{1,5}}|[A-Z])\b(?!\.\w)"
)

_LEAD = re.compile(r"^(?:rules?|cr|section|chapter|§+)\s*(?=\d)")
_PART = re.compile(r"\d+|[^\W\d_]+")


def normalise(typed: str) -> str:
    """A citation as people type it ("CR 17.2.1. (18)") in the form that ids have."""
    text = _LEAD.sub("", typed.strip().lower())
    rule, bracket, inside = text.partition("(")
    rule = rule.strip().rstrip(".")
    return f"{rule}({slug(inside)})" if bracket else rule


def spelling(rule: str) -> str:
    """One form for the ways to type a number: 100.1.a for 100.1a, 1–2 for 1-2, 53 for 053."""
    if not re.fullmatch(r"\d+(?:[-–‑.]\d+|\.?[a-z]{1,2}(?![a-z]))*", rule):
        return rule
    return ".".join(part.lstrip("0") or "0" for part in _PART.findall(rule))


def slug(term: str) -> str:
    """The name by which an entry is cited: "Second Sight" is `second-sight`."""
    return "-".join(re.findall(r"[^\W_]+", term.lower()))


def as_id(number: str) -> str:
    """A number as a part of an id: "Two" is `2`, and "IV" is `iv`."""
    small = number.lower()
    return str(COUNTING_WORDS.index(small) + 1) if small in COUNTING_WORDS else small


def card_id(name: str) -> str:
    """A card is cited by its name: "Serpent's Kiss" is `serpents-kiss`."""
    return slug(re.sub("['’‘`´]", "", name))


def directly_over(citation: str) -> str:
    """The rule that a step, an entry, a lettered rule or a subrule is under; else ""."""
    if "(" in citation:
        return holder(citation)
    lettered = re.fullmatch(r"(\d.*\d)[a-z]+", citation)
    return lettered[1] if lettered else citation.rpartition(".")[0]


def holder(citation: str) -> str:
    """The rule that holds a step or an entry; any other citation is its own holder."""
    return citation.partition("(")[0]


def covers(parent: str, citation: str) -> bool:
    """Whether `citation` is `parent` or lies under it, by whole parts: 15.1 is not over 15.10.

    A chapter is also over the rules that have it as their hundreds digit: 4 is over 403.1.
    """
    if "(" in parent or not citation.startswith(parent):
        return parent == citation
    parts = _PART.findall(parent)
    cited = _PART.findall(citation)
    is_hundreds_digit = len(parent) == 1 and parent.isdigit() and len(cited[0]) == 3
    return is_hundreds_digit or cited[: len(parts)] == parts


def other_form(citation: str) -> str:
    """A book may print 1.2.3 for the step 1.2(3), or 1.2(a) for the rule 1.2.a."""
    rule, bracket, inside = normalise(citation).partition("(")
    if bracket:
        return f"{rule}.{inside.rstrip(')').replace('-', '.')}"
    over, _, last = rule.rpartition(".")
    return f"{over}({last})" if "." in over and last.isdecimal() else rule
