"""The stretch of a text that best shows why it matched, with the matching words marked."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from rulesite.search.words import Word, words_among

_LENGTH = 220
_LEAD_IN = 50


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Plain text, never markup: each view marks it in its own way."""

    text: str
    marks: tuple[tuple[int, int], ...]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in order, each piece with whether it is marked."""
        done = 0
        for start, end in self.marks:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


def marked(text: str, wanted: Set[str]) -> Excerpt:
    return Excerpt(text, tuple((word.start, word.end) for word in words_among(text, wanted)))


def excerpt(text: str, wanted: Set[str]) -> Excerpt:
    text = " ".join(text.split())
    if len(text) <= _LENGTH + _LEAD_IN:
        return marked(text, wanted)
    start = _best_start(text, words_among(text, wanted))
    end = text.find(" ", start + _LENGTH)
    shown = text[start:] if end < 0 else f"{text[start:end]} …"
    return marked(f"… {shown}" if start else shown, wanted)


def _best_start(text: str, matches: list[Word]) -> int:
    """The earliest start from which the most distinct terms are in view."""
    starts = [0, *(_lead_in(text, word.start) for word in matches)]
    return max(
        starts, key=lambda at: len({w.term for w in matches if at <= w.start < at + _LENGTH})
    )


def _lead_in(text: str, at: int) -> int:
    """Where the sentence begins if that is near, else a few words back."""
    earliest = max(at - _LEAD_IN, 0)
    sentence = text.rfind(". ", earliest, at)
    return sentence + 2 if sentence >= 0 else text.rfind(" ", 0, earliest) + 1
