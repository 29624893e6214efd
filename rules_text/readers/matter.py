"""What stands before a book's first rule and after its last."""

import re
from dataclasses import dataclass, field

from rules_text.readers.lines import Line
from rules_text.readers.numbering import LEADER, without_number
from rules_text.readers.wording import is_closed, is_label

_CONTENTS = re.compile(r"(?:table of )?contents:?|index", re.IGNORECASE)
_FEWEST_CONTENTS_LINES = 3
_BACK_HEADINGS = {
    "glossary": r"(?:appendix \w+\W+)?(?:glossary(?: of [\w ]+)?|definitions)",
    "credits": r"credits|acknowledge?ments?|(?:special )?thanks|legal(?: notices?)?|copyright",
    "list of changes": (
        r"(?:previous )?(?:update|change|revision|version)s? ?(?:summary|log|history|notes)"
        r"|(?:summary|list) of (?:changes|updates)|(?:recent )?(?:changes|updates)|patch notes"
    ),
    "index": r"index|(?:table of )?contents",
    "appendix": r"appendix\b[^.]{0,60}",
}
_BACK = {what: re.compile(rf"(?:{form}):?", re.I) for what, form in _BACK_HEADINGS.items()}
_THANKS = re.compile(r"acknowledge?ments|special thanks", re.IGNORECASE)
_NOTICE = re.compile(r"©|\(c\) \d{4}|Copyright (?:©|\d{4})")


@dataclass
class Part:
    what: str  # a key of _BACK_HEADINGS, or "" for what belongs to the last rule
    lines: list[Line] = field(default_factory=list)


def split_front(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The front matter without its table of contents, and that table."""
    listed = [at for at, line in enumerate(lines) if _is_listed(line.text)]
    headed = [at for at, line in enumerate(lines) if _CONTENTS.fullmatch(line.text)]
    if not headed and len(listed) < _FEWEST_CONTENTS_LINES:
        return lines, []
    start = (headed or listed)[0]
    end = max([start, *listed]) + 1
    while end < len(lines) and is_label(lines[end].text):
        end += 1
    return lines[:start] + lines[end:], lines[start:end]


def _is_listed(text: str) -> bool:
    return bool(LEADER.search(text[-200:])) or (
        without_number(text) != text and not is_closed(text)
    )


def back_heading(text: str) -> str | None:
    heading = without_number(text)
    return next((what for what, form in _BACK.items() if form.fullmatch(heading)), None)


def cut_thanks(lines: list[Line]) -> list[Line]:
    """Takes away acknowledgements in mid-book. "Credits" will not do: games have those too."""
    headings = (at for at, line in enumerate(lines) if _THANKS.fullmatch(without_number(line.text)))
    at = next((at for at in headings if at), len(lines))
    thanks, lines[at:] = lines[at:], []
    return thanks


def split_back(lines: list[Line]) -> list[Part]:
    """Cuts what follows the last number at the headings that books end with."""
    parts = [Part("")]
    for line in lines:
        what = back_heading(line.text) or ("credits" if _NOTICE.match(line.text) else None)
        if what:
            parts.append(Part(what))
        parts[-1].lines.append(line)
    return _without_false_headings(parts)


def _without_false_headings(parts: list[Part]) -> list[Part]:
    """A glossary may define "Credits". Its terms rise, so a heading that fits in is a term."""
    kept = parts[:1]
    for part in parts[1:]:
        goes_on = part.what == kept[-1].what and part.what not in ("appendix", "glossary")
        if goes_on or (kept[-1].what == "glossary" and _fits_between(kept[-1].lines, part.lines)):
            kept[-1].lines += part.lines
        else:
            kept.append(part)
    return kept


def _fits_between(before: list[Line], after: list[Line]) -> bool:
    earlier = [line.text.lower() for line in before[-21:][1:] if is_label(line.text)][-1:]
    terms = earlier + [line.text.lower() for line in after if is_label(line.text)][:4]
    return len(terms) > 2 and terms == sorted(terms)
