"""Checks a reading against its source, word by word, whichever reader made it.

A reader's name for what it left out is not trusted. Only a line that the file truly repeats, as
its contents and running heads do, is taken out of the count.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules_text.errors import InputError
from rules_text.readers import contents
from rules_text.readers.lines import Line
from rules_text.readers.reading import Omission, Reading, Source, omission
from rules_text.readers.wording import Openings, is_closed, words

LEAST_SHARE = 0.8
_ASIDES = ("credits", "acknowledgements", "navigation", "struck-out text")
_MOST_ASIDES = 200  # words of those that any book may have, however short it is
_MOST_UNPLACED = 0.01  # the share that may be lost with no reason given
_A_HEADING = 3  # words


def checked(reading: Reading, source: Source) -> Reading:
    """The reading with its share of the words, and with all that was left out and warned of."""
    furniture = [line for lines in source.furniture.values() for line in lines]
    printed = [*source.lines, *furniture]
    named = [*furniture, *_within(reading.left_out, source.lines)]
    openings = Openings(line.text for line in printed)
    titles = {tuple(words(passage.title)) for passage in reading.passages}
    repeats = [
        *(line for line in named if openings.count(line.text) > 1 and not _is_sentence(line)),
        *(line for line in named if contents.HEADING.fullmatch(line.text)),
        # Two entries under one heading are filed as one.
        *(line for line in source.lines if tuple(words(line.text)) in titles),
    ]
    whole = _tally(line.text for line in printed)
    missing = whole - _tally(_texts(reading))
    lost = missing - _tally(line.text for line in repeats)
    unplaced = lost - _tally(line.text for line in named)
    total = whole.total() - missing.total() + lost.total()
    share = (total - lost.total()) / total if total else 1
    left_out = [*reading.left_out, *source.left_out]
    if unplaced:
        left_out.append(_unplaced(unplaced, source.lines))
    if unplaced.total() > max(_MOST_UNPLACED * total, _A_HEADING):
        raise _refusal(share, left_out[-1])
    asides = sum(each.words for each in left_out if each.what in _ASIDES)
    if lost.total() - min(asides, _MOST_ASIDES) > (1 - LEAST_SHARE) * total:
        raise _refusal(share, max(left_out, key=lambda each: each.words))
    warnings = (*source.warnings, *reading.warnings)
    return replace(reading, left_out=tuple(left_out), warnings=warnings, words_kept=share)


def _is_sentence(line: Line) -> bool:
    """A rule that a book states twice is no running head, but a notice on every page is."""
    return is_closed(line.text) and "©" not in line.text and len(words(line.text)) > 12


def _within(omissions: Iterable[Omission], lines: list[Line]) -> list[Line]:
    numbers = {n for each in omissions for n in range(each.first_line, each.last_line + 1)}
    return [line for line in lines if line.number in numbers]


def _tally(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words(text))


def _texts(reading: Reading) -> Iterable[str]:
    yield reading.title
    for passage in reading.passages:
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
