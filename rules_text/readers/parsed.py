"""What a reader is given, what it makes of that, and the check that it lost no text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_text.errors import InputError
from rules_text.model import Passage
from rules_text.readers.lines import CONTENTS_HEADING, Line, Openings, is_closed, words


@dataclass(frozen=True)
class Omission:
    """Lines that were left out. `what` never quotes them: they may name private persons."""

    what: str
    first_line: int
    last_line: int
    lines: int  # how many of those between the two
    words: int


def omission(what: str, lines: list[Line]) -> Omission:
    count = sum(len(words(line.text)) for line in lines)
    return Omission(what, lines[0].number, lines[-1].number, len(lines), count)


@dataclass(frozen=True)
class Source:
    """A file as clean lines."""

    lines: list[Line]
    taken_out: dict[str, list[Line]]  # such as page numbers, under their name in the report
    warnings: list[str]

    @property
    def left_out(self) -> list[Omission]:
        return [omission(what, lines) for what, lines in self.taken_out.items()]


@dataclass(frozen=True)
class ParsedBook:
    title: str
    passages: tuple[Passage, ...]
    left_out: tuple[Omission, ...] = ()
    warnings: tuple[str, ...] = ()
    date: str = ""
    version: str = ""
    words_kept: float = 0  # the share of the source's, once `checked` has counted them


_LEAST_SHARE = 0.8
_ASIDES = ("credits", "acknowledgements", "navigation", "struck-out text")
_MOST_ASIDES = 200  # words of those that any book may have, however short it is
_MOST_UNPLACED = 0.01  # the share that may be lost with no reason given
_A_HEADING = 3  # words


def checked(parsed: ParsedBook, source: Source) -> ParsedBook:
    """The book with its share of the words, and with all that was left out and warned of.

    A reader's name for what it left out is not trusted. Only a line that the file truly repeats,
    as its contents and running heads do, is taken out of the count.
    """
    taken_out = [line for lines in source.taken_out.values() for line in lines]
    printed = [*source.lines, *taken_out]
    named = [*taken_out, *_within(parsed.left_out, source.lines)]
    openings = Openings(line.text for line in printed)
    titles = {tuple(words(passage.title)) for passage in parsed.passages}
    repeats = [
        *(line for line in named if openings.count(line.text) > 1 and not _is_sentence(line)),
        *(line for line in named if CONTENTS_HEADING.fullmatch(line.text)),
        # Two entries under one heading are filed as one.
        *(line for line in source.lines if tuple(words(line.text)) in titles),
    ]
    whole = _tally(line.text for line in printed)
    missing = whole - _tally(_texts(parsed))
    lost = missing - _tally(line.text for line in repeats)
    unplaced = lost - _tally(line.text for line in named)
    total = whole.total() - missing.total() + lost.total()
    share = (total - lost.total()) / total if total else 1
    left_out = [*parsed.left_out, *source.left_out]
    if unplaced:
        left_out.append(_unplaced(unplaced, source.lines))
    if unplaced.total() > max(_MOST_UNPLACED * total, _A_HEADING):
        raise _refusal(share, left_out[-1])
    asides = sum(each.words for each in left_out if each.what in _ASIDES)
    if lost.total() - min(asides, _MOST_ASIDES) > (1 - _LEAST_SHARE) * total:
        raise _refusal(share, max(left_out, key=lambda each: each.words))
    warnings = (*source.warnings, *parsed.warnings)
    return replace(parsed, left_out=tuple(left_out), warnings=warnings, words_kept=share)


def _is_sentence(line: Line) -> bool:
    """A rule that a book states twice is no running head, but a notice on every page is."""
    return is_closed(line.text) and "©" not in line.text and len(words(line.text)) > 12


def _within(omissions: Iterable[Omission], lines: list[Line]) -> list[Line]:
    numbers = {n for each in omissions for n in range(each.first_line, each.last_line + 1)}
    return [line for line in lines if line.number in numbers]


def _tally(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words(text))


def _texts(parsed: ParsedBook) -> Iterable[str]:
    yield parsed.title
    for passage in parsed.passages:
        yield passage.title
        yield from (block.text for block in passage.blocks)


def _unplaced(lost: Counter[str], lines: list[Line]) -> Omission:
    """The lines are those made of lost words alone, or else those that have any."""
    worded = [(line, own) for line in lines if (own := set(words(line.text)))]
    found = [line for line, own in worded if own <= lost.keys()]
    found = found or [line for line, own in worded if not own.isdisjoint(lost)]
    return replace(omission("text that could not be placed", found), words=lost.total())


def _refusal(share: float, most: Omission) -> InputError:
    return InputError(
        f"Only {int(share * 100)}% of this file's words would be kept. The largest loss is "
        f"{most.words} words in lines {most.first_line}-{most.last_line}, read as {most.what}.",
        suggestion="If they are no part of the rules, delete them. If they are, give them a "
        "numbered heading.",
    )


def check_ending(lines: list[Line], title: str) -> None:
    if not is_closed(lines[-1].text) or lines[-1].text.endswith(":"):
        raise InputError(
            f"This {title} rulebook is cut short: it stops in the middle of a rule.",
            line=lines[-1].number,
            suggestion="Save the whole text again.",
        )
