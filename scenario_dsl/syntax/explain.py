"""Words a syntax error in the game's terms, with the likeliest mend."""

from collections.abc import Collection, Mapping
from difflib import SequenceMatcher

from engine.kernel.trace import listed
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import Word

_OPEN_CLASSES = {
    "STRING": "a name in double quotes",
    "PLAYER_NAME": "a player's name",
    "NUMBER": "a number",
    "CITATION": "a rule number",
    "WORD": "a word",
    "$END": "the end of the line",
}
_MOST_LISTED = 9


def unexpected(
    words: list[Word],
    index: int,
    accepted: Collection[str],
    players: Collection[str],
    hints: Mapping[str, str],
) -> Mistake:
    """The mistake of a statement that cannot go on with `words[index]`."""
    if stray := next((w for w in words if w.kind == "mark" and w.value in '"«»'), None):
        return Mistake(stray, "This quotation mark has no partner.", 'Close the name with ".')
    if index == len(words):
        last = words[-1]
        end = last._replace(column=last.column + len(last.typed.splitlines()[0]))
        return Mistake(end, "The line stops short.", _expecting(accepted))
    word = words[index]
    shown = word.typed.splitlines()[0][:40]
    shown = shown if word.kind == "quoted" else f"“{shown}”"
    known = [*(text for text in accepted if text not in _OPEN_CLASSES)]
    known += players if "PLAYER_NAME" in accepted else ()
    if word.kind == "word" and (close := _closest(words[index:], known, hints)):
        return Mistake(word, f"{shown} is not understood here.", f"Did you mean “{close}”?")
    if word.kind == "word" and "PLAYER_NAME" in accepted and word.value[0].isupper():
        quotes = " A card's name goes in double quotes." if "STRING" in accepted else ""
        advice = f"The players are {listed(players)}." if players else f"Add: player {word.value}"
        return Mistake(word, f"No player is called {shown}.", advice + quotes)
    if not index:
        return Mistake(word, f"A line cannot start with {shown}.", _STARTS)
    if word.kind == "word" and "STRING" in accepted and len(accepted) < _MOST_LISTED:
        return Mistake(word, f"{shown} is not understood here.", "Put the name in double quotes.")
    return Mistake(word, f"{shown} is not understood here.", _expecting(accepted))


_STARTS = "Start it with a player's name, or a word such as card, scenario, player or expect."


def _closest(words: list[Word], known: list[str], hints: Mapping[str, str]) -> str | None:
    hint = hints.get(words[0].value.lower())
    if hinted := [text for text in known if hint and hint in (text, f"{text}s", text.rstrip("s"))]:
        return hinted[0]

    def similarity(text: str) -> tuple[float, str]:
        typed = " ".join(word.value for word in words[: len(text.split())])
        return SequenceMatcher(None, typed.casefold()[:80], text.casefold()).ratio(), text

    ratio, best = max(map(similarity, known), default=(0, ""))
    return best if ratio >= 0.66 else None


def _expecting(accepted: Collection[str]) -> str:
    classes = [name for terminal, name in _OPEN_CLASSES.items() if terminal in accepted]
    marks = [f"“{text}”" for text in sorted(accepted) if not text[0].isalpha() and text != "$END"]
    keywords = [f"“{text}”" for text in sorted(accepted) if text[0].islower()]
    options = marks + classes + keywords
    if len(options) > _MOST_LISTED:
        return f"What can come next includes {listed(options[:_MOST_LISTED], 'or')}."
    return f"Expected {listed(options, 'or')}."
