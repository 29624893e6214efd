"""Changes a card's text by one word, and knows which changes keep its meaning."""

import re
from pathlib import Path
from typing import NamedTuple

from scenario_dsl.games.kravestorm.printed.reading import Reader

#: Words that change a ruling wherever they make sense.
TELLING = (
    *("not", "no", "other", "another", "each", "all", "may", "up to", "random", "target"),
    *("friendly", "enemy", "your", "only", "instead", "then", "Wasted", "1", "two", "X"),
)
VOCABULARY = sorted(word for word in Reader.grammar.vocabulary if word.isalpha() and word.islower())
#: Not the reader's own way of finding words, which is under test too.
_PIECE = re.compile(r"\[[^\]]*\]|[\w'’]+|\S")
_BRACKETS = re.compile(r"\s*\([^()]*\)")
_GAPS = {"...": r"(?:[^ .]+ )*", "*": r"(?:\S+ )*"}
_MARKS = {*".,:;•|—–"}


class Mutant(NamedTuple):
    kind: str
    paragraphs: tuple[str, ...]
    #: The paragraph's words, around those that come, go or change places.
    before: str
    changed: str
    after: str

    @property
    def marked(self):
        return f" ^ {self.before} ‹ {self.changed} › {self.after} $ ".replace("  ", " ")


def without_brackets(card):
    """Reminders have tests of their own, and one that no longer fits would hide a fault here."""
    return tuple(filter(None, (_BRACKETS.sub("", text).strip() for text in card.printed)))


def mutants(name, paragraphs, rng):
    """Every deletion and swap, and at each place the telling words and a few others."""
    short = re.split(", | the | of ", name)[0]
    names = "|".join(map(re.escape, (name, short, short.split()[-1]) if short != name else (name,)))
    own_name = re.compile(rf"\b(?:{names})\b")
    pieces = re.compile(rf"{own_name.pattern}(?:['’]s)?|{_PIECE.pattern}")
    for number, text in enumerate(paragraphs):
        found = list(pieces.finditer(text))
        words = [own_name.sub("~", piece[0]).replace("’", "'").lower() for piece in found]
        for kind, new, start, end, changed in _changes(text, found, words, rng):
            texts = (*paragraphs[:number], new.strip(), *paragraphs[number + 1 :])
            texts = tuple(filter(None, texts))
            yield Mutant(kind, texts, " ".join(words[:start]), changed, " ".join(words[end:]))


def _changes(text, found, words, rng):
    for place, piece in enumerate(found):
        head, tail = text[: piece.start()], text[piece.end() :]
        for word in (*TELLING, *rng.sample(VOCABULARY, len(TELLING) // 4)):
            yield "insert", f"{head} {word} {piece[0]}{tail}", place, place, word.lower()
        if piece[0] in _MARKS:
            continue
        yield "delete", f"{head} {tail}", place, place + 1, words[place]
        following = found[place + 1] if place + 1 < len(found) else None
        if following and following[0] not in _MARKS and words[place] != words[place + 1]:
            new = f"{head} {following[0]} {piece[0]} {text[following.end() :]}"
            yield "swap", new, place, place + 2, f"{words[place]} ⇄ {words[place + 1]}"


def synonyms():
    """Each pattern of `synonyms.txt`, as an expression that finds it in a mutant's `marked`."""
    lines = Path(__file__).with_name("synonyms.txt").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    classes = dict(line.split(" = ") for line in lines if " = " in line)

    def expression(piece):
        if piece in _GAPS:
            return _GAPS[piece]
        words = [word for each in piece.split("|") for word in classes.get(each, each).split("|")]
        return f"(?:{'|'.join(map(re.escape, words))}) "

    patterns = (line.replace("‹", "‹ ").replace("›", " ›") for line in lines if " = " not in line)
    return [re.compile(" " + "".join(map(expression, each.split()))) for each in patterns]


SYNONYMS = synonyms()


def is_a_synonym(mutant):
    return any(synonym.search(mutant.marked) for synonym in SYNONYMS)
