"""Loads the facts that a reminder may restate. facts/README.md has their notation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent / "facts"
_MACRO = re.compile(r"\$\w+")
_TOKEN = re.compile(r"\w+(?:\|\w+)*|\S")
#: A line, with the indented ones that continue it.
_ENTRY = re.compile(r"^[^\s/].*(?:\n +\S.*)*", re.MULTILINE)


class Pattern(NamedTuple):
    names: frozenset[str]
    slots: tuple["Slot", ...] = ()

    def options(self) -> Iterator[tuple[int, "Pattern"]]:
        """All that a part may match, each after the place of its slot."""
        for place, slot in enumerate(self.slots):
            yield from ((place, option) for option in slot.options)

    def inner_names(self) -> set[str]:
        return {name for _, option in self.options() for name in option.names}


class Slot(NamedTuple):
    options: tuple[Pattern, ...]
    required: bool = True


class Fact(NamedTuple):
    rule: str
    #: It is true of a thing that has one label from each of these sets,
    needs: tuple[frozenset[str], ...]
    #: unless the card has one of these labels anywhere, since card text overrides the rules (2.1).
    unless: frozenset[str]
    pattern: Pattern


@cache
def facts_by_verb() -> dict[str, list[Fact]]:
    found = defaultdict(list)
    for fact in facts():
        for verb in fact.pattern.names:
            found[verb].append(fact)
    return dict(found)


def facts() -> Iterator[Fact]:
    macros: dict[str, str] = {}
    needs: list[str] = []
    riders = ""
    shared = _FOLDER / "phrases.txt"
    for path in [shared, *sorted(set(_FOLDER.glob("*.txt")) - {shared})]:
        for entry in _ENTRY.findall(path.read_text(encoding="utf-8")):
            first, _, rest = entry.partition(" ")
            rest = _MACRO.sub(lambda name: macros[name[0]], rest).strip()
            if first.startswith("$"):
                macros[first] = rest.removeprefix("= ")
            elif first == "#":
                needs, riders = rest.split(), ""
            elif first == "+":
                riders = rest
            else:
                yield _fact(first, needs, f"{rest} [{riders}]")


def _fact(rule: str, needs: list[str], statement: str) -> Fact:
    wanted = tuple(
        frozenset(each.split("|")) for each in needs if each[0] != "!" and each != "always"
    )
    unless = frozenset(label for each in needs if each[0] == "!" for label in each[1:].split("|"))
    verbs, *rest = _TOKEN.findall(statement)
    slots = _slots([")", *reversed(rest)], ")")
    return Fact(rule, wanted, unless, Pattern(frozenset(verbs.split("|")), slots))


def _slots(tokens: list[str], closing: str) -> tuple[Slot, ...]:
    """Takes tokens from the end of the list, up to the closing bracket."""
    slots: list[Slot] = []
    while tokens[-1] != closing:
        slots += _item(tokens)
    tokens.pop()
    return tuple(slots)


def _item(tokens: list[str]) -> tuple[Slot, ...]:
    slots = _single(tokens)
    if tokens[-1] != "|":
        return slots
    tokens.pop()
    return (Slot(tuple(option for slot in (*slots, *_item(tokens)) for option in slot.options)),)


def _single(tokens: list[str]) -> tuple[Slot, ...]:
    token = tokens.pop()
    if token == "[":
        return tuple(slot._replace(required=False) for slot in _slots(tokens, "]"))
    if token == "{":
        return (Slot(tuple(option for slot in _slots(tokens, "}") for option in slot.options)),)
    if not token[0].isalnum() and token[0] != "_":
        raise ValueError(f"A fact has a stray “{token}” before: {' '.join(reversed(tokens))}")
    inside: tuple[Slot, ...] = ()
    if tokens[-1] in (":", "("):
        inside = _item(tokens) if tokens.pop() == ":" else _slots(tokens, ")")
    return (Slot((Pattern(frozenset(token.split("|")), inside),)),)
