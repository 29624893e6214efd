"""The declared players, found first because a board may name one before their own lines."""

from collections.abc import Sequence
from functools import cached_property

from scenario_dsl.syntax.words import Statement, is_one_word, key

#: How the lines open in which a quoted name does not bring in a card.
_NO_CARDS = {"scenario", "question", "ruling", "tags", "player", "turn", "expect", "in", "given"}


class Players(dict[str, str]):
    """Each name by its `key`."""

    def __init__(self, body: Sequence[Statement] = ()) -> None:
        names = (s.words[1].value for s in body if s.starts_with("player") and len(s.words) == 2)
        super().__init__((key(name), name) for name in names)
        self._body = body

    @cached_property
    def namesakes(self) -> set[str]:
        """Those who share a name with a card. In quotes it is the card, as they need none."""
        found = set()
        for words in (statement.words for statement in self._body):
            if key(words[0].value) in _NO_CARDS or key(words[0].value) in self:
                continue
            for before, word, after in zip(words, words[1:], [*words[2:], words[0]], strict=False):
                if word.kind == "quoted" and key(before.value) != "by" and after.value != "'s":
                    found.add(key(word.value))
        return {name for name in found if name in self and is_one_word(name)}
