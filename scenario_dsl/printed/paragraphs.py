"""Reads a paragraph a sentence at a time, with its brackets: all of it, or none."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Self

from engine.kernel import Unread
from scenario_dsl.printed.amounts import GameAmount
from scenario_dsl.printed.statements import StatementReader
from scenario_dsl.printed.words import Unreadable, Word, sentences, split_brackets, words_of


class UnreadSentence(Exception):
    def __init__(self, unread: Unread) -> None:
        self.unread = unread


class ParagraphReader(StatementReader[GameAmount]):
    @abstractmethod
    def spellings(self, words: Sequence[Word]) -> list[list[Word]]:
        """The words with the card's own name and the like made single words.

        A name that is also ordinary words gives a second spelling, in which it is left alone.
        """

    @abstractmethod
    def begin_paragraph(self, words: Sequence[Word]) -> None: ...

    @abstractmethod
    def check_reminder(self, words: Sequence[Word]) -> None:
        """Raises `Unreadable` unless the words restate what has been read."""

    def after_paragraph(self, paragraph: str) -> Self:
        """A reader that has also read this. Raises `UnreadSentence`."""
        reader = copy(self)
        reader.paragraph, reader.branching = paragraph, None
        first, *others = reader.spellings(words_of(_unquoted(paragraph)))
        sentence = next(sentences(first), first)
        try:
            reader.begin_paragraph(first)
            for sentence in sentences(first):
                start, end = sentence[0].start, sentence[-1].end
                also = [[w for w in other if start <= w.start < end] for other in others]
                spellings = [reader._without_reminders(words) for words in (sentence, *also)]
                if spellings[0][0]:
                    reader = reader.after(*(words for words, _ in spellings))
                for reminder in spellings[0][1]:
                    reader.check_reminder(reminder)
        except Unreadable as fault:
            raise UnreadSentence(unread(paragraph, sentence, fault)) from None
        return reader

    def _without_reminders(self, sentence: Sequence[Word]) -> tuple[list[Word], list[list[Word]]]:
        kept, reminders = [], []
        for is_bracketed, words in split_brackets(sentence):
            inside = words[:-1] if words[-1].text == "." else words
            if not is_bracketed or self._is_an_aside(inside):
                kept += inside
            else:
                reminders.append(words)
        return kept, reminders

    def _is_an_aside(self, words: Sequence[Word]) -> bool:
        return 0 < len(words) < 25 and bool(self.grammar.parses("aside", words, self.classes))


def _unquoted(paragraph: str) -> str:
    """A spreadsheet puts quotes round a cell that is copied, and each line may keep one of them."""
    text = paragraph.rstrip()
    marks = [place for place, mark in enumerate(text) if mark in '"“”']
    if marks and set(marks) <= {len(text) - len(text.lstrip()), len(text) - 1}:
        return "".join(" " if place in marks else mark for place, mark in enumerate(text))
    return paragraph


def unread(paragraph: str, sentence: Sequence[Word], fault: Unreadable) -> Unread:
    start, end = sentence[0].start, sentence[-1].end
    if paragraph[end : end + 1] in (".", "!"):
        end += 1
    word = fault.word if fault.word and start <= fault.word.start < end else sentence[0]
    why = fault.why or f"Rulesite cannot follow it from “{paragraph[word.start : word.end]}” on."
    return Unread(paragraph, paragraph[start:end], (word.start - start, word.end - start), why)
