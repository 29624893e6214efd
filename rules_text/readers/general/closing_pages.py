"""What follows a book's rules, or interrupts them: a glossary, appendices, an index, credits."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules_text.model import Kind, Passage, slug
from rules_text.readers.general.numbering import without_number
from rules_text.readers.general.paragraphs import Layout, as_blocks, is_heading
from rules_text.readers.lines import BOLD, SEPARATOR, Line, is_closed, is_label, is_title, words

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
class Stretch:
    """Consecutive lines of one kind."""

    what: str  # a key of _BACK_HEADINGS, or "" for what belongs to a rule
    lines: list[Line] = field(default_factory=list)


def back_heading(text: str) -> str | None:
    heading = without_number(text)
    return next((what for what, form in _BACK.items() if form.fullmatch(heading)), None)


def split_section(lines: list[Line], rank: int) -> list[Stretch]:
    """Cuts a rule's text at a heading that the file marks as a chapter's, which has that rank.

    Unmarked, few are sure: a game may have "Credits", and a rule its "Definitions".
    """
    parts = [Stretch("")]
    for at, line in enumerate(lines):
        if _THANKS.fullmatch(without_number(line.text)):
            parts.append(Stretch("credits"))
        elif at < len(lines) - 1 and (
            (line.is_heading and line.heading <= rank < BOLD)
            or (_SURE.match(line.text) and back_heading(line.text) and _is_apart(parts[-1]))
        ):
            parts.append(Stretch(back_heading(line.text) or _CHAPTER))
        parts[-1].lines.append(line)
    return [piece for part in parts for piece in _as_named(part)]


def split_back(lines: list[Line], rank: int, is_whole: bool) -> list[Stretch]:
    """Cuts what follows the last number at the headings that books end with.

    After a rule that is one whole line, any title is such a heading. Else it may be a subhead.
    """
    parts = [Stretch("")]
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
            parts.append(Stretch(what or _CHAPTER))
        parts[-1].lines.append(line)
    return [piece for part in _without_false_headings(parts) for piece in _as_named(part)]


def _is_apart(part: Stretch) -> bool:
    """Whether a line that follows the part cannot be the rest of a sentence."""
    return not part.lines or part.lines[-1].text.rstrip("”’\"')").endswith(".")


def _without_false_headings(parts: list[Stretch]) -> list[Stretch]:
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


def _as_named(part: Stretch) -> Iterator[Stretch]:
    """A heading is not enough to have text left out: it must also read as what it is called."""
    if part.what == "credits":
        end = _end_of_credits(part.lines)
        pieces = (Stretch("credits", part.lines[:end]), Stretch(_CHAPTER, part.lines[end:]))
        yield from (piece for piece in pieces if piece.lines)
    elif part.what in LEFT_OUT:
        is_index = all(_is_index_entry(line.text) for line in part.lines[1:])
        yield part if is_index else Stretch(_CHAPTER, part.lines)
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


# A glossary: each term on a line of its own over its meaning, or run in as "Term: meaning"

GLOSSARY = "glossary"
_RUN_IN = re.compile(
    rf"(?:[-•] )?(?!Example|Note|See |Term \|)([^.:]{{1,50}}?)(?:{SEPARATOR}| \| )(.+)"
)
_NO_STOP = re.compile(r"[]”\"]$|(?:^|\. )See [^.]*(?:\.\w+)*$")
_SENTENCE = re.compile(r"(?:An?|The|This|To|One|Each|Any|All|When|If|During|See)(?: |$)")
# With the bold type lost, a term ends where a sentence starts.
_UNPARTED = [
    re.compile(rf"([A-Z0-9“\"][^\s.]*(?: [^\s.]+){{0,4}}?) ({start}.*)")
    for start in (_SENTENCE.pattern, r"[A-Z][a-z]+ [a-z]", r"[A-Z][a-z]+ ")
]
_PAGES = re.compile(r"(?:\d{1,4}(?:[-–]\d{1,4})?(?:, |,?$))+")
_LONGEST_TERM = 90  # characters

_Entry = tuple[str, list[Line]]


def read_glossary(lines: list[Line], layout: Layout) -> list[Passage]:
    """In whichever of three forms finds the most terms."""
    lines = _without_letters(lines)
    (_, lead), *entries = max(_stacked(lines, layout), _run_in(lines), _unparted(lines), key=len)
    return glossary_of(lead, entries, layout)


def glossary_of(lead: list[Line], entries: list[_Entry], layout: Layout) -> list[Passage]:
    """The chapter and its entries. A term that is defined twice is one entry."""
    terms: dict[str, str] = {}
    meanings: dict[str, list[str]] = {}
    for term, meaning in entries:
        name = slug(term) or "-".join(f"u{ord(sign):x}" for sign in term)
        terms.setdefault(name, term)
        meanings.setdefault(name, []).extend(layout.paragraphs(meaning))
    return [
        Passage(GLOSSARY, None, Kind.CHAPTER, "Glossary", as_blocks(layout.paragraphs(lead))),
        *(
            Passage(f"{GLOSSARY}({name})", GLOSSARY, Kind.GLOSSARY, term, as_blocks(meanings[name]))
            for name, term in terms.items()
        ),
    ]


def _without_letters(lines: list[Line]) -> list[Line]:
    """A long glossary has A, B and C over its parts. One such line is a term, as X often is."""
    letters = {line.number for line in lines if re.fullmatch("[A-Z]", line.text)}
    return [x for x in lines if x.number not in letters] if len(letters) > 2 else lines


def _stacked(lines: list[Line], layout: Layout) -> list[_Entry]:
    entries: list[_Entry] = [("", [])]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        term, meaning = entries[-1]
        if meaning:
            last = meaning[-1]
            apart = following and line.number - last.number > following.number - line.number
            ended = bool(apart or is_closed(last.text) or _NO_STOP.search(last.text[-200:]))
        else:
            ended = not term
        is_marked = line.is_heading and not line.text.startswith("See ")
        if is_marked or (ended and following and _is_term(line.text, following.text, layout)):
            entries.append((line.text, []))
        else:
            meaning.append(line)
    return entries


def _is_term(text: str, following: str, layout: Layout) -> bool:
    if len(text) > _LONGEST_TERM or re.match(r"\d+\. |\(?See |Examples?\b.*:|.* \| ", text):
        return False
    if text.endswith("!"):
        return is_heading(text)
    if is_closed(text) or text.endswith((",", ";")):
        return False
    if layout.is_full(text, following):
        capitals = sum(word[0].isupper() for word in text.split())
        return 3 * capitals > 2 * len(text.split()) and ". " not in text and following[0].isupper()
    return is_heading(text) or not (following[0].islower() or re.search(r"[.:] |^[-•◊] ", text))


def _run_in(lines: list[Line]) -> list[_Entry]:
    entries: list[_Entry] = [("", [])]
    for before, line in zip([Line(0, "."), *lines], lines, strict=False):
        found = _RUN_IN.match(line.text)
        if found and is_heading(found[1]) and (is_closed(before.text) or is_title(found[1])):
            entries.append((found[1], [line._replace(text=found[2])]))
        else:
            entries[-1][1].append(line)
    return entries


def _unparted(lines: list[Line]) -> list[_Entry]:
    """Nothing stands between term and meaning, and the pages that use the term may follow."""
    text = _without_pages(lines)
    starts = {
        at: found
        for at, (line, _) in enumerate(text)
        if (not at or is_closed(text[at - 1][0].text))
        and (found := next(filter(None, (form.match(line.text) for form in _UNPARTED)), None))
    }
    sure = [at for at in starts if not at or text[at - 1][1]]
    entries: list[_Entry] = [("", [])]
    for at, (line, _) in enumerate(text):
        if found := starts.get(at):
            # Where no pages end an entry, only the alphabet tells a term from a second sentence.
            place = bisect_left(sure, at)
            following = [starts[each][1] for each in sure[place : place + 1]]
            terms = [*map(slug, (entries[-1][0], found[1], *following))]
            is_term = terms == sorted(terms) and not _SENTENCE.match(found[1])
            if is_term or sure[place : place + 1] == [at]:
                entries.append((found[1], []))
                line = line._replace(text=found[2])
        entries[-1][1].append(line)
    in_order = sum(slug(earlier) <= slug(later) for (earlier, _), (later, _) in pairwise(entries))
    return entries if len(entries) > 3 and 5 * in_order >= 4 * (len(entries) - 1) else []


def _without_pages(lines: list[Line]) -> list[tuple[Line, bool]]:
    """Each line, and whether a list of pages followed it. Those mean nothing off paper."""
    kept: list[tuple[Line, bool]] = []
    for line in lines:
        sentence, stop, pages = line.text.rpartition(". ")
        if kept and is_closed(kept[-1][0].text) and _PAGES.fullmatch(line.text):
            kept[-1] = kept[-1][0], True
        elif stop and _PAGES.fullmatch(pages):
            kept.append((line._replace(text=f"{sentence}."), True))
        else:
            kept.append((line, False))
    return kept
