"""From a sentence's words to what it claims, in each way that it can be read."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from scenario_dsl.games.kravestorm.printed.reminders.meaning import Reader
from scenario_dsl.games.kravestorm.printed.reminders.terms import Claim, Misparsed
from scenario_dsl.printed import Grammar, Unreadable, Word, words_of

#: Each clause of a sentence is checked by itself, so it can be cut at one of these.
_JOINTS = ("and", "then", "but", "so", ";")
_LONGEST_TO_HALVE = 60
#: Ambiguity costs only time here, since one true reading is enough.
_MOST_PARSES = 1000
_IRREGULAR = {
    "brought": "bring", "burnt": "burn", "came": "come", "chose": "choose", "chosen": "choose",
    "dealt": "deal", "did": "do", "done": "do", "drawn": "draw", "drew": "draw", "dying": "die",
    "forgotten": "forget", "found": "find", "given": "give", "got": "get", "had": "have",
    "held": "hold", "kept": "keep", "lost": "lose", "made": "make", "paid": "pay", "seen": "see",
    "sent": "send", "shown": "show", "spent": "spend", "stood": "stand", "struck": "strike",
    "taken": "take", "thrown": "throw", "took": "take", "undone": "undo", "went": "go",
    "withdrawn": "withdraw",
}  # fmt: skip


@cache
def grammar() -> Grammar:
    files = sorted(Path(__file__).parent.glob("*.lark"))
    return Grammar("reminders", files, ["sentence"], _MOST_PARSES)


def parsable(sentence: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """The sentence or, if it can be parsed in too many ways, its halves as sentences."""
    try:
        grammar().parses("sentence", _all_pieces(sentence), _classes)
    except Unreadable:
        joints = [n for n, word in enumerate(sentence[2:-1], 2) if word.text in _JOINTS]
        if not joints or len(sentence) > _LONGEST_TO_HALVE:
            raise
        joint = min(joints, key=lambda n: abs(2 * n - len(sentence)))
        before = sentence[: joint - 1 if sentence[joint - 1].text == "," else joint]
        yield from parsable(before)
        yield from parsable(sentence[joint if sentence[joint].text == "then" else joint + 1 :])
    else:
        yield sentence


def _all_pieces(sentence: Sequence[Word]) -> list[Word]:
    return [piece for word in sentence for piece in _pieces(word)]


def readings(sentence: Sequence[Word]) -> list[tuple[Claim, ...]]:
    """All that the sentence can mean, each as the claims that it makes. There is at least one."""
    words = _all_pieces(sentence)
    found = []
    for parse in grammar().parses("sentence", words, _classes):
        with suppress(Misparsed):
            found.append(tuple(Reader(words).claims(parse)))
    if not found:
        stop = grammar().stopped_at("sentence", words, _classes) or sentence[0]
        raise Unreadable("These brackets may add to the card: they are not a known reminder.", stop)
    return list(dict.fromkeys(found))


def is_known(word: Word) -> bool:
    return word.number is not None or all(p.stem in grammar().vocabulary for p in _pieces(word))


def _classes(word: Word) -> list[str]:
    return [] if word.number is None else ["FIGURE"]


def _pieces(word: Word) -> list[Word]:
    """A quotation's own words, and a verb's ending as a word before it."""
    if word.is_quotation:
        inside = (word._replace(text=each.text) for each in words_of(word.text[1:-1]))
        return [piece for each in inside for piece in _pieces(each)]
    text, known = word.text, grammar().vocabulary
    ending = "ing" if text.endswith("ing") else "ed"
    if text not in known and (text.endswith(ending) or text in _IRREGULAR):
        root = text.removesuffix(ending)
        for verb in (_IRREGULAR.get(text), root + "e", root, root[:-1], root[:-1] + "y"):
            if verb and verb in known:
                return [word._replace(text=f"-{ending}"), word._replace(text=verb)]
    return [word]
