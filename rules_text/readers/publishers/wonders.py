"""Wonders of the First: chapter 4 holds 401 to 405, and the rules are the bullets under those."""

import re
from dataclasses import replace

from rules_text.model import Kind, Passage
from rules_text.readers.lines import Line
from rules_text.readers.parsed import ParsedBook, check_ending
from rules_text.readers.publishers.itemised import ItemReader, is_in_title_case, numbered

_OWN_WORDS = (r"\bWonders?\b", r"\brealms?\b", r"\bstones?\b", r"\bseize")
_FEWEST_USES = 3
_HEADING = re.compile(r"([1-9](?= )|[1-9][0-9]{2}(?:\.[0-9]{1,3}){0,4})\.? (.+)")
# A label in bold type has run into its text.
_RUN_IN_LABEL = re.compile(r"^((?:[A-Z]\w+ (?:of )?){1,4}Step) (?=[A-Z“\"])")


def recognises(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    is_ours = all(len(re.findall(word, text)) >= _FEWEST_USES for word in _OWN_WORDS)
    return is_ours and any(len(number) > 1 for number, _ in _headings(lines).values())


def read(lines: list[Line]) -> ParsedBook:
    check_ending(lines, "Wonders of the First")
    unlabelled = [line._replace(text=_with_label_apart(line.text)) for line in lines]
    items, headings = ItemReader.of("wonders", lines), _headings(lines)
    starts = list(headings)
    passages: dict[str, Passage] = {}
    if front := items.blocks(lines[: starts[0]]):
        passages["preface"] = Passage("preface", None, Kind.CHAPTER, "Preface", tuple(front))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        number, title = headings[start]
        chapter = number[0]
        passages.setdefault(chapter, Passage(chapter, None, Kind.CHAPTER, ""))
        blocks = numbered(items.blocks(unlabelled[start + 1 : end]))
        if number == chapter:
            passages[chapter] = replace(passages[chapter], title=title, blocks=blocks)
        else:
            passages[number] = Passage(number, _parent(number, passages), Kind.RULE, title, blocks)
    return ParsedBook("", tuple(passages.values()), warnings=items.warnings())


def _with_label_apart(text: str) -> str:
    mark, space, rest = text.partition(" ")
    return text if mark.isalpha() else mark + space + _RUN_IN_LABEL.sub(r"\1 — ", rest)


def _headings(lines: list[Line]) -> dict[int, tuple[str, str]]:
    """The number and title at each heading's place. Numbers only rise."""
    found: dict[int, tuple[str, str]] = {}
    last: tuple[int, ...] = ()
    for at, line in enumerate(lines):
        if (heading := _HEADING.fullmatch(line.text)) and is_in_title_case(heading[2]):
            number = heading[1]
            following = lines[at + 1].text if at + 1 < len(lines) else ""
            if len(number) == 1 and not re.match(rf"{number}\d\d\b", following):
                continue
            order = (int(number[0]), *(map(int, number.split(".")) if len(number) > 1 else ()))
            if order > last:
                found[at], last = (number, heading[2]), order
    return found


def _parent(number: str, earlier: dict[str, Passage]) -> str:
    above = number.rpartition(".")[0] or number[0]
    return above if above in earlier else _parent(above, earlier)
