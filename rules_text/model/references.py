"""Cross-references in running text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules_text.model.citations import DIVISION, holder, other_form

if TYPE_CHECKING:
    from rules_text.model.book import Book

_AND = r"(?:,? (?:and|or|to|through) |, |\s?[-–]\s?)"
_NUMBERS = rf"\d+(?:{_AND}\d+)*(?!\.?\d|\.[a-z]\b)"
_DOTTED = r"\d+(?:\.\d+[a-z]{0,2}|\.(?:[a-z]|[ivx]{2,5})(?![a-z]))+"
# A path that starts with a letter or a Roman numeral: "II.B.3", "Section IV".
_LETTERED = re.compile(
    r"(?<![\w.])(?:[IVXL]{2,7}|[A-Z])(?:\.(?:\d+|[A-Za-z]|[ivx]{2,5})\b)+"
    r"|(?:(?<=[Ss]ection )|(?<=[Cc]hapter )|(?<=[Aa]rticle )|(?<=[Pp]art ))[IVXL]{1,7}\b"
)
_DASHED = r"\d+(?:-\d+[a-z]?)+"
_REFERENCE = re.compile(
    # A rule of one part, with its step or entry: "405(2)".
    r"(?<![\w.])(?P<item>\d+\([a-z\d-]+\))"
    rf"|\bsteps? (?P<steps>{_NUMBERS})(?: (?:of|in) (?:rule |section )?(?P<of>\d+(?:\.\d+)+))?"
    rf"|\b(?:chapter|section|rule)s? (?P<chapters>{_NUMBERS})"
    # A number of one part: "see 9. Title", "see 718," or, as a note, "zones.[3]".
    r"|(?:(?<=\bsee )(?=\d+\. (?-i:[A-Z])|\d{3})|(?<=[\w.,\]]\[))(?P<bare>\d+)(?=[.,)\]](?!\w))"
    r"|(?<=\()(?P<hundreds>\d{3})(?=\))"
    rf"|(?<![\w.])(?<!\d\.-)(?P<rule>{_DOTTED})(?P<inside>(?:\([a-z\d-]+\)){{1,4}})?(?!\w|\.\d)"
    r"(?:(?<=[a-z])[-–](?P<letter>[a-z])\b)?",
    re.IGNORECASE,
)
# In a book numbered 1-2-3, "1-2" is as likely a range, so it needs a cue or its closing dot.
_DASHED_REFERENCE = re.compile(
    rf"(?P<cue>\b(?:see|rules?|sections?) )?(?<![\w.-])(?P<rule>{_DASHED})(?![\w-]|\.\d)",
    re.IGNORECASE,
)
_NAMED_ITEM = re.compile(r"(?<![\w.-])[a-z][a-z\d-]*\([a-z\d-]+\)")  # a note, or a principle
_DECIMAL = re.compile(r"\d+\.\d+")
_DASH = re.compile(r"\s?[-–]\s?| (?:to|through) ")


@dataclass(frozen=True, slots=True)
class Reference:
    """`text[start:end]` names the passage or step `target`."""

    start: int
    end: int
    target: str


class Names:
    """Titles, cards and tokens, as they are written. The longest name at a place wins."""

    def __init__(self, targets: Mapping[str, str]) -> None:
        self._targets = {_straight(name): target for name, target in targets.items()}
        names = "|".join(map(re.escape, sorted(self._targets, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)({names})s?(?!\w)") if names else None

    def find(self, text: str) -> Iterator[Reference]:
        for match in self._pattern.finditer(_straight(text)) if self._pattern else ():
            yield Reference(*match.span(), self._targets[match[1]])


def _straight(text: str) -> str:
    return text.replace("’", "'")


def find_references(text: str, book: "Book", within: str | None = None) -> Iterator[Reference]:
    """The references to ids that exist, in order and never overlapping.

    A range gives its two ends. A bare "step 9" is a step of `within`, the rule that holds the text.
    """
    found = [*_by_number(text, book, within)]
    if book.is_divided:
        found = _in_own_part(found, text, within or "")
    found += _by_name(text, book, within)
    done = 0
    for reference in sorted(found, key=lambda reference: reference.start):
        if reference.start >= done and reference.target in book:
            done = reference.end
            yield reference


def cited_ids(text: str, book: "Book", within: str | None = None) -> Iterator[str]:
    """Every id that the text cites, with what lies between the ends of a range."""
    last = None
    for reference in find_references(text, book, within):
        if last and _DASH.fullmatch(text, last.end, reference.start):
            yield from _between(last.target, reference.target, book)
        yield reference.target
        last = reference


def _in_own_part(found: list[Reference], text: str, within: str) -> list[Reference]:
    """Every part has its own 1.1. Where the text names a part, a number may be in either."""
    part = within.partition(".")[0]
    own = [replace(reference, target=f"{part}.{reference.target}") for reference in found]
    return [] if DIVISION.search(text) else own


def _by_number(text: str, book: "Book", within: str | None) -> Iterator[Reference]:
    dashed = [*_by_dashed_number(text)] if book.is_dashed else []
    yield from dashed
    if "i" in book or "a" in book:
        yield from (Reference(*m.span(), m[0].lower()) for m in _LETTERED.finditer(text))
    # Blanked, so that "rule 1-2" is not read again as chapters 1 to 2.
    text = _DASHED_REFERENCE.sub(lambda match: " " * len(match[0]), text) if dashed else text
    for match in _REFERENCE.finditer(text):
        if match["item"]:
            yield Reference(*match.span(), match["item"].lower())
        elif match["bare"]:
            yield Reference(*match.span(), match["bare"])
        elif match["hundreds"]:
            if book.is_itemised:  # Elsewhere "(100)" is as likely an amount.
                yield Reference(*match.span(), match["hundreds"])
        elif match["letter"]:
            yield Reference(*match.span("rule"), match["rule"])
            yield Reference(*match.span("letter"), match["rule"][:-1] + match["letter"])
        elif match["chapters"]:
            yield from _each_number(match, "chapters", "{}")
        elif match["steps"]:
            if rule := match["of"] or within:
                yield from _each_number(match, "steps", holder(rule) + "({})")
            if match["of"]:
                yield Reference(*match.span("of"), match["of"])
        elif match[0].lower() in book:
            yield Reference(*match.span(), match[0].lower())
        elif not _DECIMAL.fullmatch(match[0]) and (
            respelt := book.find(match[0]) or book.find(other_form(match[0]))
        ):
            yield Reference(*match.span(), respelt)
        else:
            yield Reference(*match.span("rule"), match["rule"])


def _by_dashed_number(text: str) -> Iterator[Reference]:
    for match in _DASHED_REFERENCE.finditer(text):
        closed = re.match(r"\.(?:[,)]| [A-Z])", text[match.end() : match.end() + 3])
        if match["cue"] or closed or match["rule"].count("-") > 1:
            yield Reference(*match.span("rule"), match["rule"].lower())


def _each_number(match: re.Match[str], group: str, form: str) -> Iterator[Reference]:
    """The first reference takes in the word before it, since one digit is hard to tap."""
    offset = match.start(group)
    for number in re.finditer(r"\d+", match[group]):
        start = offset + number.start() if number.start() else match.start()
        yield Reference(start, offset + number.end(), form.format(number[0]))


def _by_name(text: str, book: "Book", within: str | None) -> Iterator[Reference]:
    if not book.card_set:
        yield from book.names.find(text)
        return
    own = holder(within or "")  # A card's notes name it in every sentence.
    yield from (name for name in book.names.find(text) if name.target != own)
    yield from (Reference(*match.span(), match[0]) for match in _NAMED_ITEM.finditer(text))


def _between(first: str, last: str, book: "Book") -> list[str]:
    passage = book.passage(holder(first))
    if passage is None:
        return []
    if first == passage.id:
        ids = [sibling.id for sibling in book.leading.children(passage.parent)]
    else:
        ids = [step for step, _ in passage.steps()]
    return ids[ids.index(first) + 1 : ids.index(last)] if first in ids and last in ids else []
