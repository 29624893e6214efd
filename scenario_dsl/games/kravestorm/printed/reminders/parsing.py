"""From a sentence's words to what it claims, in each way that it can be read."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from scenario_dsl.games.kravestorm.printed.reminders.meaning import Reader
from scenario_dsl.games.kravestorm.printed.reminders.terms import Claim, Misparsed
from scenario_dsl.printed import Grammar, Unreadable, Word, words_of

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
    return Grammar("reminders", sorted(Path(__file__).parent.glob("*.lark")), ["sentence"])


def readings(sentence: Sequence[Word]) -> list[tuple[Claim, ...]]:
    """All that the sentence can mean, each as the claims that it makes. There is at least one."""
    words = [piece for word in sentence for piece in _pieces(word)]
    found = []
    for parse in grammar().parses("sentence", words, _classes):
        with suppress(Misparsed):
            found.append(tuple(Reader(words).claims(parse)))
    if not found:
        stop = grammar().stopped_at("sentence", words, _classes) or sentence[0]
        raise Unreadable("These brackets may add to the card: they are not a known reminder.", stop)
    return list(dict.fromkeys(found))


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
