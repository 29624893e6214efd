"""Puts each numbered rule under its parent."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules_text.model import Kind, Passage

_LAST_PART = re.compile(r"[.-]?(?:\d+|[a-z]+)$")


def nested(rules: list[Passage]) -> Iterator[Passage]:
    """A number of one part is a chapter, unless the book gives such numbers to rules as well."""
    tops = [rule for rule in rules if rule.id.isdigit()]
    chapters = 10 * sum(bool(top.title) for top in tops) >= 9 * len(tops)
    subdivided = {_top(rule.id) for rule in rules if not rule.id.isdigit()}
    seen: set[str] = set()
    hundred = heading = None
    for rule in rules:
        top = _top(rule.id)
        if top != rule.id:
            if top not in seen:
                seen.add(top)
                yield Passage(top, _within(hundred, top), Kind.CHAPTER, "")
            yield replace(rule, parent=_nearest(rule.id, seen))
        else:
            parent = _within(hundred, top)
            if rule.title and parent is None and (len(top) < 3 or not chapters):
                hundred, heading = top, None
            elif rule.title:
                # A bare heading stands over the rules that follow it at its own level.
                heading = None if top in subdivided or chapters else top
            elif parent:
                parent = heading or parent
            yield replace(rule, parent=parent, kind=Kind.CHAPTER if chapters else Kind.RULE)
        seen.add(rule.id)


def _top(rule_id: str) -> str:
    return re.split(r"[.-]", rule_id)[0]


def _within(hundred: str | None, top: str) -> str | None:
    """305 lies within a heading numbered 3 or 300."""
    if hundred is None or len(top) < 3:
        return None
    return hundred if top[:-2] == (hundred if len(hundred) < 3 else hundred[:-2]) else None


def _nearest(rule_id: str, seen: set[str]) -> str:
    parent = _LAST_PART.sub("", rule_id)
    return parent if parent in seen else _nearest(parent, seen)
