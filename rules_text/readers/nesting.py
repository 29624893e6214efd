"""Puts each numbered rule under its parent."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules_text.model.passages import Kind, Passage

_LAST_PART = re.compile(r"[.-]?(?:\d+|[a-z]+)$")


def nested(rules: list[Passage]) -> Iterator[Passage]:
    """A number of one part is a chapter, unless the book gives such numbers to rules as well."""
    tops = [rule for rule in rules if rule.id.isdigit()]
    are_chapters = 10 * sum(bool(top.title) for top in tops) >= 9 * len(tops)
    subdivided = {_top(rule.id) for rule in rules if not rule.id.isdigit()}
    printed = {rule.id for rule in rules}
    seen: set[str] = set()
    hundred = heading = None  # the latest of a book that counts by hundreds, and a heading in it
    for rule in rules:
        top = _top(rule.id)
        if top != rule.id:
            if top not in seen and top not in printed:
                yield Passage(top, _chapter_over(top, seen), Kind.CHAPTER, "")
            seen.add(top)
            yield replace(rule, parent=_nearest(rule.id, seen))
        elif are_chapters:
            yield replace(rule, parent=_chapter_over(top, seen), kind=Kind.CHAPTER)
        elif not rule.title:
            yield replace(rule, parent=heading or hundred)
        elif len(top) < 3 or top.endswith("00"):
            hundred, heading = top, None
            yield rule
        else:
            # A bare heading stands over the rules that follow it at its own level.
            heading = None if top in subdivided else top
            yield replace(rule, parent=hundred)
        seen.add(rule.id)


def by_rank(sections: list[tuple[int, Passage]]) -> Iterator[Passage]:
    """Sections with no numbers, each under the last heading that outranks its own."""
    above: list[tuple[int, str]] = []
    for rank, section in sections:
        while above and above[-1][0] >= rank:
            above.pop()
        yield replace(section, parent=above[-1][1] if above else None)
        above.append((rank, section.id))


def _top(rule_id: str) -> str:
    return re.split(r"[.-]", rule_id)[0]


def _chapter_over(top: str, seen: set[str]) -> str | None:
    """Section 305 lies in chapter 3."""
    return top[:-2] if top.isdigit() and top[:-2] in seen else None


def _nearest(rule_id: str, seen: set[str]) -> str:
    parent = _LAST_PART.sub("", rule_id)
    return parent if parent in seen else _nearest(parent, seen)
