"""What a book has besides its numbered rules: a glossary, appendices, an index, credits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules_text.readers.lines import BOLD, Line
from rules_text.readers.numbering import without_number
from rules_text.readers.wording import is_closed, is_label, is_title, words

LEFT_OUT = ("credits", "index", "contents")
_CHAPTER = "chapter"  # a part that is kept under its own heading

_BACK_HEADINGS = {
    "glossary": r"(?:appendix \w+\W+)?(?:glossary(?: of [\w ]+| ?/ ?index)?|definitions)",
    "credits": r"credits|acknowledge?ments?|(?:special )?thanks|legal(?: notices?)?|copyright",
    "index": r"index",
    "contents": r"(?:table of )?contents",
    _CHAPTER: (
        r"(?:previous )?(?:update|change|revision|version)s? ?(?:summary|log|history|notes)"
        r"|(?:summary|list) of (?:changes|updates)|(?:recent )?(?:changes|updates)|patch notes"
        r"|(?:appendix|annex)(?: \w{1,4}\b\.?)?(?:\W{1,3}(?-i:[^a-z\W])[^.]{0,80})?"
        r"|part (?:\d|[ivx]+|one|two|three|four|five|six)(?:(?::| [-–—]) [^.]{1,80})?"
        r"|quick (?:reference|start)(?: \w+)?|faq|frequently asked questions|errata"
    ),
}
_BACK = {what: re.compile(rf"(?:{form}):?", re.I) for what, form in _BACK_HEADINGS.items()}
_THANKS = re.compile(r"acknowledge?ments|special thanks", re.IGNORECASE)
_SURE = re.compile(r"glossary|appendix ", re.IGNORECASE)
_NOTICE = re.compile(r"©|\(c\) \d{4}|Copyright (?:©|\d{4})")
_OF_CREDITS = re.compile(
    r"[©®™]|thank|grateful|trademark|rights reserved|licen[cs]|copyright|design|develop|playtest"
    r"|illustrat|publish|created|written|edit(?:or|ed|ing)|\b(?:inc|llc|ltd)\b",
    re.IGNORECASE,
)
_OF_RULES = re.compile(
    r"\b(?:players?|opponents?|cards?|decks?|turns?|must|may|can(?:not|['’]t)|if|when|each)\b",
    re.IGNORECASE,
)
_INDEXED = re.compile(r".{0,300}\d[a-z]?[.,;]?|.{0,60}\bsee .{1,60}", re.IGNORECASE)
_LONGEST_INDEX_ENTRY = 8  # words


@dataclass
class Part:
    what: str  # a key of _BACK_HEADINGS, or "" for what belongs to a rule
    lines: list[Line] = field(default_factory=list)


def back_heading(text: str) -> str | None:
    heading = without_number(text)
    return next((what for what, form in _BACK.items() if form.fullmatch(heading)), None)


def split_section(lines: list[Line], rank: int) -> list[Part]:
    """Cuts a rule's text at a heading that the file marks as a chapter's, which has that rank.

    Unmarked, few are sure: a game may have "Credits", and a rule its "Definitions".
    """
    parts = [Part("")]
    for at, line in enumerate(lines):
        if _THANKS.fullmatch(without_number(line.text)):
            parts.append(Part("credits"))
        elif at < len(lines) - 1 and (
            (line.is_heading and line.heading <= rank < BOLD)
            or (_SURE.match(line.text) and back_heading(line.text) and _is_apart(parts[-1]))
        ):
            parts.append(Part(back_heading(line.text) or _CHAPTER))
        parts[-1].lines.append(line)
    return [piece for part in parts for piece in _as_named(part)]


def split_back(lines: list[Line], rank: int, is_whole: bool) -> list[Part]:
    """Cuts what follows the last number at the headings that books end with.

    After a rule that is one whole line, any title is such a heading. Else it may be a subhead.
    """
    parts = [Part("")]
    for line, following in pairwise([*lines, Line(0, "")]):
        what = back_heading(line.text) or ("credits" if _NOTICE.match(line.text) else None)
        # What is marked like the glossary's own heading ends it. Anything less is a term.
        above = parts[-1].lines[0].heading if parts[-1].what else rank
        is_chapter = (
            line.is_heading and line.heading <= above and (above < BOLD or not parts[-1].what)
        )
        if is_whole and not (parts[-1].what or line.heading or is_label(following.text)):
            heads_text = following.text and is_title(line.text) and line.text[0].isalpha()
            is_chapter = bool(heads_text) and ":" not in line.text and _is_apart(parts[-1])
        if what or is_chapter:
            parts.append(Part(what or _CHAPTER))
        parts[-1].lines.append(line)
    return [piece for part in _without_false_headings(parts) for piece in _as_named(part)]


def _is_apart(part: Part) -> bool:
    """Whether a line that follows the part cannot be the rest of a sentence."""
    return not part.lines or part.lines[-1].text.rstrip("”’\"')").endswith(".")


def _without_false_headings(parts: list[Part]) -> list[Part]:
    """A glossary may define "Credits". Its terms rise, so a heading that fits in is a term."""
    kept = parts[:1]
    for part in parts[1:]:
        goes_on = part.what == kept[-1].what and part.what in LEFT_OUT
        may_be_term = kept[-1].what == "glossary" and " " not in part.lines[0].text
        if goes_on or (may_be_term and _fits_between(kept[-1].lines, part.lines)):
            kept[-1].lines += part.lines
        else:
            kept.append(part)
    return kept


def _fits_between(before: list[Line], after: list[Line]) -> bool:
    earlier = [line.text.lower() for line in before[-21:][1:] if is_label(line.text)][-1:]
    terms = earlier + [line.text.lower() for line in after if is_label(line.text)][:4]
    return len(terms) > 2 and terms == sorted(terms)


def _as_named(part: Part) -> Iterator[Part]:
    """A heading is not enough to have text left out: it must also read as what it is called."""
    if part.what == "credits":
        end = _end_of_credits(part.lines)
        pieces = (Part("credits", part.lines[:end]), Part(_CHAPTER, part.lines[end:]))
        yield from (piece for piece in pieces if piece.lines)
    elif part.what in LEFT_OUT:
        is_index = all(_is_index_entry(line.text) for line in part.lines[1:])
        yield part if is_index else Part(_CHAPTER, part.lines)
    else:
        yield part


def _is_index_entry(text: str) -> bool:
    is_short = len(words(text)) <= _LONGEST_INDEX_ENTRY
    return is_short and bool(_INDEXED.fullmatch(text) or is_label(text))


def _end_of_credits(lines: list[Line]) -> int:
    """At the first sentence that speaks of play and not of the book, or at its heading."""
    start = 0
    for at, line in enumerate(lines):
        if is_label(line.text) and (at == start or line.text[0].isupper()):
            start = at + 1
        elif is_closed(line.text):
            sentence = " ".join(each.text for each in lines[start : at + 1])
            if _OF_RULES.search(sentence) and not _OF_CREDITS.search(sentence):
                return start - 1 if start and is_label(lines[start - 1].text) else start
            start = at + 1
    return len(lines)
