"""Changes to a text that remember what they moved, so that a word can be found again."""

from collections.abc import Iterable

#: Replace the text between two offsets.
Edit = tuple[int, int, str]


class Edited(str):
    """The text that some edits give."""

    #: For each edit: its span in the earlier text, what was there, what is now, and where.
    _changes: list[tuple[int, int, str, str, int]]

    def __new__(cls, earlier: str, edits: Iterable[Edit]) -> "Edited":
        pieces, changes, done, length = [], [], 0, 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            start, end = max(start, done), max(end, done)
            length += start - done
            changes.append((start, end, earlier[start:end], text, length))
            pieces += [earlier[done:start], text]
            done, length = end, length + len(text)
        edited = super().__new__(cls, "".join(pieces) + earlier[done:])
        edited._changes = changes
        return edited

    def place_of(self, offset: int) -> int | None:
        """Where the word that began at an offset of the earlier text begins, if it is still there.

        One that opened some replaced words opens the new ones, unless they changed places.
        """
        place = offset
        for start, end, old, new, at in self._changes:
            if start <= offset < end:
                for *_, text, elsewhere in self._changes:
                    if text == old and (elsewhere != at or new != old or not self._changes[1:]):
                        return elsewhere + offset - start
                return at if new and offset == start else None
            if end <= offset:
                place = at + len(new) + offset - end
        return place
