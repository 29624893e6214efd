"""A glossary: each term on a line of its own over its meaning, or run in as "Term: meaning"."""

import re

from rules_text.citations import slug
from rules_text.model import Kind, Passage
from rules_text.readers.lines import Line
from rules_text.readers.paragraphs import Layout, as_blocks, is_heading
from rules_text.readers.wording import SEPARATOR, is_closed, is_title

GLOSSARY = "glossary"
_RUN_IN = re.compile(rf"(?:[-•] )?(?!Example|Note|See )([^.:]{{1,50}}?){SEPARATOR}(.+)")
_LONGEST_TERM = 90  # characters

_Entry = tuple[str, list[Line]]


def read_glossary(lines: list[Line], layout: Layout) -> list[Passage]:
    """The chapter and its entries. A term that is defined twice is one entry."""
    (_, lead), *entries = max(_stacked(lines, layout), _run_in(lines), key=len)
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


def _stacked(lines: list[Line], layout: Layout) -> list[_Entry]:
    entries: list[_Entry] = [("", [])]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        term, meaning = entries[-1]
        if meaning:
            last = meaning[-1]
            apart = following and line.number - last.number > following.number - line.number
            ended = apart or is_closed(last.text) or last.text.endswith(("]", "”"))
        else:
            ended = not term
        if ended and following and _is_term(line.text, following.text, layout):
            entries.append((line.text, []))
        else:
            meaning.append(line)
    return entries


def _is_term(text: str, following: str, layout: Layout) -> bool:
    if len(text) > _LONGEST_TERM or re.match(r"\d+\. ", text):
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
