"""Tells a card's paragraphs from the lines into which a photo of it has broken them."""

import re
from collections.abc import Callable, Sequence

#: How many of a card's words are in sentences that cannot be read, given its paragraphs.
Unreadness = Callable[[Sequence[str]], int]

#: Each doubtful break has the card read again.
_MOST_DOUBTS = 6
_LABEL = re.compile(r"[*_]*(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+[*_]*:")
_ENDED = re.compile(r"""[.!?][*_"”')]*$""")
_BROKEN_WORD = re.compile(r"[a-z]-$")


def paragraphs(lines: Sequence[str], unreadness: Unreadness) -> list[str]:
    """No word is changed, and lines that each end a sentence and read are left as they are."""
    found = [line for line in lines if line]
    if len(found) < 2:
        return found
    # A blank line, or a label such as "Soma:", is sure to open a paragraph.
    opens = [
        not above or bool(_LABEL.match(line))
        for above, line in zip(["", *lines], lines, strict=False)
        if line
    ]
    # Reading is slow, and most wrapped text needs no more than this.
    at_once = _Text(found, list(opens), unreadness)
    at_once.join_where(at_once.has_no_stop_above)
    for parts in (at_once.parts, found):
        if not unreadness(parts):
            return parts
    text = _Text(found, opens, unreadness)
    text.join_where(text.is_mid_sentence)
    text.join_where(text.is_cut_short)
    if len(text.parts) < len(found):  # So it was wrapped, and a line may end with a sentence.
        text.join_where(text.is_under_a_label)
    return text.parts


class _Text:
    """Each test is of the break above the part at a place."""

    def __init__(self, lines: list[str], opens: list[bool], unreadness: Unreadness) -> None:
        self.parts, self._opens, self._unreadness = list(lines), opens, unreadness
        self._doubts = 0

    def join_where(self, is_wrap: Callable[[int], bool]) -> None:
        place = 1
        while place < len(self.parts):
            if not self._opens[place] and is_wrap(place):
                self.parts = self._joined_at(place)
                del self._opens[place]
            else:
                place += 1

    def has_no_stop_above(self, place: int) -> bool:
        return not _ENDED.search(self.parts[place - 1])

    def is_mid_sentence(self, place: int) -> bool:
        above, line = self.parts[place - 1 : place + 1]
        is_open = above.endswith((",", ":")) or above.count("(") > above.count(")")
        return is_open or (line[0].islower() and not _ENDED.search(above))

    def is_cut_short(self, place: int) -> bool:
        """With no full stop above it, it is a wrap unless the card reads better with the break."""
        if not self.has_no_stop_above(place):
            return False
        apart, joined = self._unread_either_way(place)
        return apart > 0 and (joined <= apart or not self._reads_alone(place - 1))

    def is_under_a_label(self, place: int) -> bool:
        if not _LABEL.match(self.parts[place - 1]):
            return False
        apart, joined = self._unread_either_way(place)
        return joined < apart

    def _reads_alone(self, place: int) -> bool:
        return not self._unreadness(self.parts[place : place + 1])

    def _unread_either_way(self, place: int) -> tuple[int, int]:
        self._doubts += 1
        if self._doubts > _MOST_DOUBTS:
            return 0, 0
        return self._unreadness(self.parts), self._unreadness(self._joined_at(place))

    def _joined_at(self, place: int) -> list[str]:
        above, line = self.parts[place - 1 : place + 1]
        # A hyphen stays, since it may be the word's own: if it is not, the word is marked.
        whole = above + line if _BROKEN_WORD.search(above) else f"{above} {line}"
        return [*self.parts[: place - 1], whole, *self.parts[place + 1 :]]
