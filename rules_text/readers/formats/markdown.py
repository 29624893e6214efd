"""Takes the Markdown out of a book's lines, and notes which are headings.

Converters leave emphasis unbalanced and number lists as they please, so a Markdown parser would
show stray asterisks and lose rule numbers. The marks are removed line by line instead.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from rules_text.readers.formats.structured import table_row
from rules_text.readers.lines import BOLD, SYMBOL, Line, is_closed, is_label

_SIGN = re.compile(r"#{1,6} \S|(?:[-*] )?(?:\*\*|__)\S|\d+\\\.|```")
_FEWEST_SIGNS = 2
_HEADING = re.compile(r"(#{1,6}) (.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FLANKED = re.compile(r"([-=*~]{2,}) ?(\w[^=*~]{0,80}?) ?\1")
_IN_BOLD = re.compile(r"(?:[\w.\\]{1,12} )?(\*\*|__)[^*_]+\1")
_LEAD = re.compile(r"^(?:>[> ]*)?(?:#{1,6} |([*+]) (?!.*\*$))?")
_RULER = re.compile(r"[-=_*|:+ ]{3,}|```\w*")
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")
_LINK = re.compile(r"(?<!\\)\[([^\[\]]+)\]\((?:#|\.{0,2}/|https?:|[\w-]+\.(?:md|html))[^()]*\)")
_BREAK = re.compile(r"<br ?/?>")
_TAG = re.compile(
    r"</?(?:a|b|em|i|p|span|strong|sub|sup|u)(?: [\w-]+=[^<>]*| ?/?)>|<!--[^<>]*-->|\{#[\w-]+\}"
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_MARK = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|\\$|(?P<arithmetic>\*/\*|(?<=\d) ?\* ?(?=\d))"
    r"|\*+|`|(?<!\w)_{1,2}(?=[^\s_])|(?<=[^\s_])_{1,2}(?!\w)"
)
_ITEM = re.compile(r"([0-9]{1,3})\. ")


def without_markup(lines: list[Line], is_markdown: bool = False) -> list[Line]:
    """In plain text an asterisk is the book's own, so only the rulers of headings go."""
    signs = sum(bool(_SIGN.match(line.text)) for line in lines)
    if not (is_markdown or signs >= _FEWEST_SIGNS or (lines and _HEADING.match(lines[0].text))):
        return [*_ruled(lines)]
    plain = (_plain_line(*pair) for pair in pairwise([*lines, Line(0, "")]))
    return list(_counted([line for line in plain if line.text]))


def _ruled(lines: list[Line]) -> Iterator[Line]:
    """A heading may stand between two rulers, or over one of its own length."""
    ruler = None
    for line, following in pairwise([*lines, Line(0, "")]):
        fits = following.number == line.number + 1 and len(following.text) == len(line.text)
        if fits and _UNDERLINE.fullmatch(following.text) and is_label(line.text):
            ruler = following
            yield line._replace(heading=BOLD)
        elif flanked := _FLANKED.fullmatch(line.text):
            yield line._replace(text=flanked[2], heading=BOLD)
        elif line != ruler:
            yield line


def _plain_line(line: Line, following: Line) -> Line:
    text = _plain(line.text)
    if heading := _HEADING.fullmatch(line.text):
        return line._replace(text=text.rstrip("# "), heading=len(heading[1]))
    if _UNDERLINE.fullmatch(following.text) and following.number == line.number + 1:
        rank = 1 if following.text[0] == "=" else 2
    else:
        rank = BOLD if _IN_BOLD.fullmatch(line.text) else 0
    is_row = line.text.startswith("|")
    return line._replace(text=text, heading=rank if is_label(text) else 0, opens=is_row)


def _plain(text: str) -> str:
    if _RULER.fullmatch(text) or _PICTURE.fullmatch(text):
        return ""
    text = _LEAD.sub(lambda lead: "- " if lead[1] else "", text)
    text = _PICTURE.sub(lambda picture: f"\\[{picture[1]}\\]" if picture[1] else SYMBOL, text)
    text = _TAG.sub("", _BREAK.sub(" ", _LINK.sub(r"\1", text)))
    text = _MARK.sub(lambda mark: mark["escaped"] or mark["arithmetic"] or "", text)
    text = " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())
    return table_row(map(str.strip, text.split("|"))) if text.startswith("|") else text


def _counted(lines: list[Line]) -> Iterator[Line]:
    """A list may have "1." before every item, and leave the counting to whatever shows it."""
    counts: dict[int, int] = {}  # by indent, for the lists that have had no other number
    is_lazy = all(item[1] == "1" for x in lines if not x.heading and (item := _ITEM.match(x.text)))
    for before, line in pairwise([Line(0, ""), *lines]):
        item = _ITEM.match(line.text) if is_lazy and not line.heading else None
        if item or line.heading or is_closed(before.text):
            counts = {at: n for at, n in counts.items() if at < line.indent + bool(item)}
        if item:
            counts[line.indent] = counts.get(line.indent, 0) + 1
            line = line._replace(text=f"{counts[line.indent]}. {line.text[item.end() :]}")
        yield line
