"""Two wordings as one run of text, with what went and what came."""

from dataclasses import dataclass
from typing import Literal

from rules_text.model import folded, split_words


@dataclass(frozen=True, slots=True)
class Piece:
    op: Literal["same", "removed", "added"]
    text: str


def pieces(old: str, new: str) -> list[Piece]:
    """Words that differ only in typography are the same, and are given as the new text has them."""
    from rapidfuzz.distance import Indel  # Every command loads this module, and few compare.

    before, after = split_words(old), split_words(new)
    found: list[Piece] = []
    i = j = 0
    for block in Indel.opcodes([*map(folded, before)], [*map(folded, after)]).as_matching_blocks():
        went, came = "".join(before[i : block.a]), "".join(after[j : block.b])
        same = "".join(after[block.b : block.b + block.size])
        # A lone "the" or comma between two changes is chance, and would chop up a new sentence.
        is_lone = block.size == 1 and len(same.strip()) <= 3 and block.b + 1 < len(after)
        if is_lone and went and came:
            continue
        if went:
            went = _set_off(went, after[j - 1] if j else "", came, same)
        found += [Piece("removed", went), Piece("added", came), Piece("same", same)]
        i, j = block.a + block.size, block.b + block.size
    return [piece for piece in found if piece.text]


def _set_off(went: str, left: str, came: str, right: str) -> str:
    """Removed words stand among the new text's, whose spacing has made no room for them."""
    lead = " " if left[-1:].isalnum() and went[0].isalnum() else ""
    would_touch = not went[-1].isspace() and (came or right[:1].isalnum())
    return lead + went + (" " if would_touch else "")
