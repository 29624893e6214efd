"""A glossary: each term on a line of its own over its meaning, or run in as "Term: meaning"."""

import re
from bisect import bisect_left
from itertools import pairwise

from rules_text.model.citations import slug
from rules_text.model.passages import Kind, Passage
from rules_text.readers.lines import Line
from rules_text.readers.paragraphs import Layout, as_blocks, is_heading
from rules_text.readers.wording import SEPARATOR, is_closed, is_title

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
    """The chapter and its entries. A term that is defined twice is one entry."""
    lines = _without_letters(lines)
    (_, lead), *entries = max(_stacked(lines, layout), _run_in(lines), _unparted(lines), key=len)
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
