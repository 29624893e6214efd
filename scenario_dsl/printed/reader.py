"""Gives a parse its meaning, rule by rule from the left, and binds its pronouns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from copy import copy
from inspect import CO_VARARGS
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from engine.kernel import Senseless
from scenario_dsl.printed.parser import Grammar, Node
from scenario_dsl.printed.words import Unreadable, Word

T = TypeVar("T")
#: A sentence whose parses and pronouns can be taken in more ways than this is ambiguous.
MOST_READINGS = 400


class Misfit(Unreadable):
    """This parse is not English, or this antecedent does not fit; so another may be the one.

    Any other `Unreadable` leaves the sentence unread, whatever its other parses are.
    """


class _Fork(Exception):
    def __init__(self, ways: int) -> None:
        self.ways = ways


class Mention(NamedTuple):
    """Something that the text has spoken of, to which a pronoun may refer."""

    #: The game's words for it, from here on.
    referent: Any
    #: The same for every mention of one thing.
    key: Hashable
    #: The nouns by which it can be called, as in "that card", and any marks of the game's own.
    nouns: frozenset[Hashable]
    plural: bool = False
    sentence: int = 0


class Reader(ABC):
    """What has been read of a card. Its fields are all immutable, so that a copy can try a parse.

    A method with the name of a rule or an alias is given the meanings of the rules in it: by their
    names or, if it takes `*args`, in order. So every part of a parse must be taken by its method.
    With no method, a rule means its one part, or else its alias or its words.
    """

    grammar: ClassVar[Grammar]
    paragraph = ""
    sentences_read = 0
    mentions: tuple[Mention, ...] = ()
    #: The words of the rule whose method is running.
    span: Sequence[Word] = ()
    _words: Sequence[Word] = ()
    _ways: tuple[int, ...] = ()
    _forks: tuple[Word, ...] = ()

    def classes(self, word: Word) -> Collection[str]:
        """The open classes of words, such as NUMBER, that a word belongs to."""
        return () if word.number is None else ("NUMBER",)

    @abstractmethod
    def end_sentence(self) -> Hashable:
        """Checks all that has been read, and gives a value that differs if its meaning does."""

    def unknown(self, word: Word) -> str:
        return f"“{self.typed(word)}” is not a word of the rules, or of the cards in this game."

    def typed(self, word: Word) -> str:
        return self.paragraph[word.start : word.end]

    # Trying every reading

    def after(self, *spellings: Sequence[Word]) -> Self:
        """A reader that has also read a sentence, which may be split into words in several ways."""
        readings: dict[Hashable, Self] = {}
        misfits: list[Unreadable] = []
        for words in spellings:
            for parse in self.grammar.parses("line", words, self.classes):
                readings |= self._readings(words, parse, misfits)
        if len(readings) == 1:
            return next(iter(readings.values()))
        if readings:
            raise _ambiguity(list(readings.values()))
        raise max(misfits, key=_telling, default=None) or self._stuck(spellings[0])

    def _readings(
        self, words: Sequence[Word], parse: Node, misfits: list[Unreadable]
    ) -> Iterator[tuple[Hashable, Self]]:
        tries: list[tuple[int, ...]] = [()]
        for ways in tries:
            reader = copy(self)
            reader._words, reader._ways, reader._forks = words, ways, ()
            reader.sentences_read += 1
            try:
                reader._meaning(parse)
                yield reader.end_sentence(), reader
            except _Fork as fork:
                tries += [(*ways, way) for way in range(fork.ways)]
            except Misfit as misfit:
                misfits.append(misfit)
            except Senseless as fault:
                misfits.append(Unreadable(fault.message, words[0]))
            if len(tries) > MOST_READINGS:
                raise Unreadable("Its pronouns can be taken in too many ways.", words[0])

    def _stuck(self, words: Sequence[Word]) -> Unreadable:
        vocabulary = self.grammar.vocabulary
        for word in words:
            if word.stem not in vocabulary and not self.classes(word):
                return Unreadable(self.unknown(word), word)
        if stop := self.grammar.stopped_at("line", words, self.classes):
            return Unreadable(f"Rulesite cannot follow it from “{self.typed(stop)}” on.", stop)
        return Unreadable("It ends before its meaning is complete.", words[-1])

    def _meaning(self, node: Node) -> Any:
        span = self._words[node.start : node.end]
        if node.name.isupper():
            return span[0].number if node.name == "NUMBER" else span[0]
        parts = [(child.rule, self._meaning(child)) for child in node.children]
        self.span = span
        method = getattr(type(self), node.name, None)
        if method and method.__code__.co_flags & CO_VARARGS:
            return method(self, *(meaning for _, meaning in parts))
        if method:
            assert len(dict(parts)) == len(parts), node
            return method(self, **dict(parts))
        if parts:
            ((_, only),) = parts
            return only
        return node.name if node.name != node.rule else " ".join(word.stem for word in span)

    def one_of(self, ways: Sequence[T]) -> T:
        """Each in turn. The sentence is read only if just one meaning comes of them all."""
        if len(ways) == 1:
            return ways[0]
        if len(self._forks) == len(self._ways):
            raise _Fork(len(ways))
        self._forks += (self.span[0],)
        return ways[self._ways[len(self._forks) - 1]]

    def misfit(self, why: str = "") -> Misfit:
        return Misfit(why, self.span[0])

    def unreadable(self, why: str) -> Unreadable:
        return Unreadable(why, self.span[0])

    # Pronouns

    def mention(self, mention: Mention) -> None:
        self.mentions += (mention._replace(sentence=self.sentences_read),)

    def forget(self, key: Hashable) -> None:
        self.mentions = tuple(each for each in self.mentions if each.key != key)

    def antecedents(self, fits: Callable[[Mention], bool]) -> list[Mention]:
        """Those of this sentence and the last or, failing that, of the last sentence with any."""
        fitting = list(filter(fits, self.mentions))
        latest = max((each.sentence for each in fitting), default=0)
        since = min(latest, self.sentences_read - 1)
        return list({each.key: each for each in fitting if each.sentence >= since}.values())

    def antecedent(self, fits: Callable[[Mention], bool]) -> Mention:
        if not (fitting := self.antecedents(fits)):
            words = self.paragraph[self.span[0].start : self.span[-1].end]
            raise self.misfit(f"Nothing before “{words}” says what it refers to.")
        self.mention(meant := self.one_of(fitting))
        return meant


def _telling(misfit: Unreadable) -> tuple[bool, bool]:
    """A parse that got as far as the engine's checks is the likeliest to be the one meant."""
    return not isinstance(misfit, Misfit), bool(misfit.why)


def _ambiguity(readers: Sequence[Reader]) -> Unreadable:
    one, other = readers[:2]
    for word, *ways in zip(one._forks, one._ways, other._ways, strict=False):
        if ways[0] != ways[1]:
            return Unreadable(f"“{one.typed(word)}” could refer to more than one thing.", word)
    return Unreadable("Its parts can be put together in two ways that differ.", one._words[0])
