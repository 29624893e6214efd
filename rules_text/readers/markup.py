"""Takes the Markdown out of a book's lines.

Converters leave emphasis unbalanced and number lists as they please, so a Markdown parser would
show stray asterisks and lose rule numbers. The marks are removed line by line instead.
"""

import html
import re

from rules_text.readers.lines import Line

_SIGN = re.compile(r"#{1,6} \S|(?:[-*] )?(?:\*\*|__)\S|\d+\\\.")
_FEWEST_SIGNS = 2
_LEAD = re.compile(r"^(?:>[> ]*)?(?:#{1,6} |([*+]) (?!.*\*$))?")
_RULER = re.compile(r"[-=_*|: ]{3,}|```\w*")
_LINK = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|(?<!\\)\[([^\[\]]+)\]\((?:#|\.?/|https?:)[^()]*\)")
_TAG = re.compile(r"</?(?:a|b|br|em|i|p|span|strong|sub|sup|u)\b[^<>]*>|<!--[^<>]*-->|\{#[\w-]+\}")
_ENTITY = re.compile(r"&#?\w{1,32};")
_MARK = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|(?P<arithmetic>\*/\*|(?<=\d) ?\* ?(?=\d))"
    r"|\*+|`|(?<!\w)_{1,2}(?=[^\s_])|(?<=[^\s_])_{1,2}(?!\w)"
)


def without_markup(lines: list[Line]) -> list[Line]:
    """Plain text is left alone: there an asterisk is the book's own."""
    if sum(bool(_SIGN.match(line.text)) for line in lines) < _FEWEST_SIGNS:
        return lines
    plain = (line._replace(text=_plain(line.text)) for line in lines)
    return [line for line in plain if line.text]


def _plain(text: str) -> str:
    if _RULER.fullmatch(text):
        return ""
    text = _LEAD.sub(lambda lead: "- " if lead[1] else "", text)
    text = _TAG.sub("", _LINK.sub(lambda link: link[1] or "", text))
    text = _MARK.sub(lambda mark: mark["escaped"] or mark["arithmetic"] or "", text)
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())
