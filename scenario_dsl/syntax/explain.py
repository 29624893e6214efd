"""Words a syntax error in the game's terms, with the likeliest mend."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from engine.kernel import listed
from scenario_dsl.syntax import mends
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import Word, key

_OPEN_CLASSES = {
    "STRING": "a name in double quotes",
    "PLAYER_NAME": "a player's name",
    "NUMBER": "a number",
    "CITATION": "a rule number",
    "WORD": "a word",
    "$END": "the end of the line",
}
_MOST_LISTED = 9
#: Each edit that is tried parses the line again, so a very long line gets none.
_MOST_WORDS_MENDED = 60
_STARTS = "Start it with a player's name, or a word such as card, scenario, player or expect."


class Lesson(NamedTuple):
    """A habit that no small edit mends."""

    #: Searched for in the line, in lower case with single spaces. There `@` marks where it went
    #: wrong, `""` stands for any quotation and `P` for a player who starts the line.
    pattern: str
    message: str
    advice: str


class Teaching(NamedTuple):
    """What a game knows of its newcomers' mistakes."""

    #: Other games' words, each with this game's; the first that fits is offered.
    words: Mapping[str, Sequence[str]]
    left_out: Sequence[str]
    lessons: Sequence[Lesson]
    #: Where too many words could come next to list: one that marks the place, and what goes there.
    places: Mapping[str, str]

    @staticmethod
    def of(
        ours_and_theirs: Mapping[Any, str],
        left_out: Sequence[str],
        lessons: Sequence[Lesson],
        places: Mapping[str, str],
    ) -> "Teaching":
        """`ours_and_theirs` has this game's words, with other games' in one string."""
        words = {word: ours for ours, theirs in ours_and_theirs.items() for word in theirs.split()}
        return Teaching(words, left_out, lessons, places)


_LESSONS = (
    Lesson(r"^@(/ /|/ \*|- -|;)", "A comment starts with #.", "Write: # a note"),
    Lesson(
        r"^@(import|include|load|require)\b",
        "Another file's cards are taken with “use”.",
        'Write: use "cards.scenario"',
    ),
    Lesson(
        r"@(\$ \w|\{ |< \w+$)",
        "A column of a table of cases is named in angle brackets.",
        "Write it like this: <status>",
    ),
    Lesson(
        r"^expect chance \S+ @%|^expect chance @\d+\.",
        "A chance is written as a fraction.",
        "For 30%, write: expect chance 3/10 that ...",
    ),
    Lesson(
        r"^P @pass(es)?$",
        "A player passes only in response to something.",
        "Leave it out, as players pass unless a line says otherwise, or start it: in response,",
    ),
    Lesson(
        r"^P @rolls?\b|^roll @",
        "A roll gives only the number that the die shows.",
        "Under the action that rolls, write for example: roll 7",
    ),
    Lesson(
        r"^P @'s turn|^turn @\d",
        "A “turn” line names the player whose turn it is.",
        "Write, for example: turn Ana",
    ),
    Lesson(r"^expect .*@- \d", "A number here cannot be negative.", "Write 0 or more."),
    Lesson(
        r"^expect .*\bhas .*@[<>]=? \d",
        "A fact gives an exact number.",
        "Write the number itself, with no < or >.",
    ),
    Lesson(
        r"\brule @$",
        "The rule's number is missing.",
        "Add it as the rulebook has it, as in: expect rule 1.1",
    ),
)


@dataclass
class Stop:
    """A statement that cannot go on with `words[index]`."""

    words: list[Word]
    index: int
    accepted: Collection[str]
    players: Collection[str]
    teaching: Teaching
    parses: Callable[[str], bool]

    def mistake(self) -> Mistake:
        words, at = self.words, self.index
        if stray := next((w for w in words if w.kind == "mark" and w.value in '"«»'), None):
            return self._mended(mends.partnering(words)) or Mistake(
                stray, mends.NO_PARTNER, 'Close the name with ", or open it with one.'
            )
        left_out = [word for word in self.teaching.left_out if word in self.accepted]
        return (
            self._lesson()
            or self._other_game()
            or self._mended(mends.punctuation(words, at))
            or self._mended(mends.wording(words, at, left_out, self.players))
            or self._misspelt()
            or self._unknown_player()
            or self._mended(mends.quoting(words, at))
            or self._unexpected()
        )

    def _place(self, index: int) -> Word:
        if index < len(self.words):
            return self.words[index]
        last = self.words[-1]
        end = last.column + len(last.typed.splitlines()[0])
        return last._replace(kind="end", value="", column=end)

    @property
    def _word(self) -> Word:
        return self._place(self.index)

    @property
    def _shown(self) -> str:
        shown = self._word.typed.splitlines()[0][:40]
        return shown if self._word.kind == "quoted" else f"“{shown}”"

    def _lesson(self) -> Mistake | None:
        texts = ['""' if w.kind == "quoted" else w.value.lower()[:40] for w in self.words] + [""]
        texts = [text.replace("@", "?") for text in texts]
        if self.index and key(self.words[0].value) in map(key, self.players):
            texts[0] = "P"
        texts[self.index] = f"@{texts[self.index]}"
        line = " ".join(texts).strip()
        for pattern, message, advice in (*_LESSONS, *self.teaching.lessons):
            if re.search(pattern, line):
                return Mistake(self._word, message, advice)
        return None

    def _other_game(self) -> Mistake | None:
        word = self._word.value.lower() if self._word.kind == "word" else ""
        words = self.teaching.words
        for ours in words.get(word) or words.get(word.removesuffix("s"), ()):
            if ours in self.accepted:
                message = f"{self._shown} is not this game's word here."
                return Mistake(self._word, message, f"Did you mean “{ours}”?")
        return None

    def _mended(self, tries: Iterable[mends.Mend]) -> Mistake | None:
        if len(self.words) > _MOST_WORDS_MENDED or sum(len(w.typed) for w in self.words) > 1000:
            return None
        mend = next((mend for mend in tries if self.parses(mend.line)), None)
        return Mistake(self._place(mend.at), mend.message, f"Write: {mend.line}") if mend else None

    def _misspelt(self) -> Mistake | None:
        if self._word.kind != "word":
            return None
        players = self.players if "PLAYER_NAME" in self.accepted else ()
        known = [*(text for text in self.accepted if text not in _OPEN_CLASSES), *players]
        close = _closest(self.words[self.index :], known)
        if not close:
            return None
        if close not in players:
            message = f"{self._shown} is not understood here."
            return Mistake(self._word, message, f"Did you mean “{close}”?")
        rest = mends.typed(self.words[self.index + 1 :])
        if self.parses(f"{mends.typed(self.words[: self.index])} {close}'s {rest}"):
            close += "'s"
        return Mistake(
            self._word, f"No player is called {self._shown}.", f"Did you mean “{close}”?"
        )

    def _unknown_player(self) -> Mistake | None:
        word, players = self._word, self.players
        if word.kind != "word" or "PLAYER_NAME" not in self.accepted or not word.value[0].isupper():
            return None
        if not players and any(w.value == ":" for w in self.words[: self.index]):
            if self.words[self.index - 1].value in (":", ";"):
                return None  # Only an instruction that starts with a capital letter.
            message = f"Card text cannot name a player or a card, such as {self._shown}."
            return Mistake(word, message, "Describe it, as in: target opponent, or this")
        advice = f"The players are {listed(players)}." if players else f"Add: player {word.value}"
        if quoted := self._mended(mends.quoting(self.words, self.index)):
            return Mistake(
                word,
                f"{self._shown} is not a player, and a card's name goes in double quotes.",
                quoted.suggestion,
            )
        return Mistake(word, f"No player is called {self._shown}.", advice)

    def _unexpected(self) -> Mistake:
        if self.index == len(self.words):
            return Mistake(self._word, "The line stops short.", self._expecting())
        if not self.index:
            return Mistake(self._word, f"A line cannot start with {self._shown}.", _STARTS)
        few = len(self.accepted) < _MOST_LISTED
        bare = self._word.kind == "word" and "STRING" in self.accepted and few
        advice = "Put the name in double quotes." if bare else self._expecting()
        return Mistake(self._word, f"{self._shown} is not understood here.", advice)

    def _expecting(self) -> str:
        accepted = self.accepted
        for marker, what in self.teaching.places.items():
            if marker in accepted:
                return f"Expected {what}"
        classes = [name for terminal, name in _OPEN_CLASSES.items() if terminal in accepted]
        marks = [f"“{t}”" for t in sorted(accepted) if not t[0].isalpha() and t != "$END"]
        keywords = [f"“{text}”" for text in sorted(accepted) if text[0].islower()]
        options = marks + keywords + classes
        if len(options) > 2 * _MOST_LISTED:
            return f"What can come next includes {listed(options[:_MOST_LISTED], 'or')}."
        return f"Expected {listed(options, 'or')}."


def _closest(words: list[Word], known: list[str]) -> str | None:
    def similarity(text: str) -> tuple[float, str]:
        typed = " ".join(word.value for word in words[: len(text.split())]).casefold()[:80]
        ratio = SequenceMatcher(None, typed, text.casefold()[:80]).ratio()
        # People seldom mistype the first letter: "dead" is no slip for "ready".
        return (ratio if typed[:1] == text.casefold()[:1] or ratio >= 0.75 else 0), text

    ratio, best = max(map(similarity, known), default=(0, ""))
    return best if ratio >= 0.66 else None
