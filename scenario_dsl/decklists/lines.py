"""What each line of a deck list may be, taken alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules_text.errors import InputError
from scenario_dsl.decklists import cards, markup
from scenario_dsl.decklists.cards import COUNT_FIRST
from scenario_dsl.decklists.doubts import Doubt, Told, told_in
from scenario_dsl.decklists.items import (
    MAX_LINE_LENGTH,
    Break,
    Card,
    Form,
    Heading,
    Item,
    Line,
    Sense,
    Statement,
    Total,
)
from scenario_dsl.decklists.rows import Rows
from scenario_dsl.decklists.terms import ABOUT, Label, Terms, Types, squeezed
from scenario_dsl.syntax.words import plain, tidy

MAX_LINES = 2000

_NOT_A_LIST = re.compile(r'\s*(?:<[?!]?[A-Za-z][^>\n]*>\s*<|\{\\rtf|\[?\s*\{\s*"|%PDF|PK\x03)')
_COMMENT = re.compile(r"(?:^|\s)(//|#(?![0-9]))")
_DECORATION = " #/=*_~-[]<>|+!`"
_COUNTED_HEADING = re.compile(
    r"(.*?)[\s:=-]*[(\[]?(?:(?<![a-z])[x×])?"
    r"(?:([0-9]+)(?: ?/ ?[0-9]+)?(?: cards?| total)?|\b(none|empty|n/a))[)\]]?:?",
    re.I,
)
_TOTAL = re.compile(
    r"(?:(?:(?:grand|deck|main|side|sideboard) )*(?:sub)?total"
    r"(?: (?:cards|number|of|in|the|main|deck|side|sideboard|count|size))*"
    r"|cards|card count|count|deck size)[\s:=-]*\(?([0-9]{1,4})(?: ?/ ?[0-9]+)?(?: cards)?\)?"
    r"|\(?([0-9]{1,4})(?: ?/ ?[0-9]+)? (?:cards(?: total| in total)?|total(?: cards)?)\)?",
    re.I,
)
MONTH = (
    "(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|ust|e?m?ber|ober)?"
)
_DETAIL = re.compile(
    r"(?:deck ?(?:name|list|title)|name|title|player(?: name| id)?|pilot|author|by|event|date"
    r"|format|notes?|exported|table|round|store|team|record|e-?mail|from|to|subject|sent) ?[:=]"
    r"|page [0-9]+(?: of [0-9]+)?$|(?:(?:sub)?total|price|cost|shipping)\b.*[$€£]"
    r"|sep=|```|https?://|www\.|sent from my |(?:exported|shared|created|built) (?:from|via|with) "
    rf"|[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1[0-9]{{1,4}}\b|[0-9]{{1,2}}:[0-9]{{2}}\b"
    rf"|[0-9]{{1,2}}(?:st|nd|rd|th)? {MONTH},? [0-9]{{4}}\b|[0-9]+-[0-9]+(?:$| (?:at|in|vs) )",
    re.I,
)
_BEFORE_A_COLON = re.compile(r"([^:]+): ?(.*[^\W\d].*)")
_BEFORE_A_COUNT = re.compile(r"(\D+?) (?:- |(?=\d+x? \w))(.*[^\W\d].*)")
#: As in "2 Bog Brute|KS1|1", or a table's price. A count there is another card's.
_COLUMNS_AFTER_A_CARD = re.compile(r"(?<=\S)(?:\||\t)(?!.*\b[0-9]+x? [^\W\d]).+")
_EACH = re.compile(
    r"(?:([0-9]{1,2}|one|two) ?(?:x|copy|copies)?(?: (?:of )?each(?: of)?|[ -]ofs|(?<=x)(?=:|$)"
    r"|(?<=copy)(?=:|$)|(?<=copies)(?=:|$))|x([0-9]{1,2})(?= each|:|$)(?: each)?)"
    r"(?::|$| (?=\S)) ?(.*)",
    re.I,
)
_STATEMENT = re.compile(r'(".+"|[^\W\d][^#/]*) is (not )?an? (.+?)\.?', re.I)
_NO_OTHER = re.compile(r'no (?:other )?([^"]+?)(?: among (".+"))?\.?', re.I)


@dataclass
class Draft:
    """A line's possible senses, before the lines around it have said which are likely."""

    line: Line
    #: Without bullets, pictures and comments.
    words: str
    #: What it is, if it can be nothing else.
    fixed: Item | None = None
    row: Doubt[Sense] | None = None
    #: Each way to divide it between cards; for each card, each place that its count may have.
    ways: list[list[list[Card]]] = field(default_factory=list)
    prefix: Heading | None = None
    #: It as a heading.
    heading: Heading | None = None
    #: It is struck out, or has a question mark or a sign.
    hedged: bool = False


@dataclass
class Typed:
    lines: list[Line]
    drafts: list[Draft] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)


def typed_in(text: str, terms: Terms) -> Typed:
    text = tidy(text).rstrip()
    if _NOT_A_LIST.match(text):
        advice = "Export or copy the list as plain text, or as CSV."
        raise InputError("This is a program's own file, not a list in text.", suggestion=advice)
    typed = Typed([Line(*pair) for pair in enumerate(text.split("\n"), 1)])
    if len(typed.lines) > MAX_LINES:
        raise InputError(f"A deck list may have at most {MAX_LINES:,} lines.")
    listed = []
    for line in typed.lines:
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", line.typed):
            raise line.error("This line has a control code in it.", "Save the list as plain text.")
        if told := told_in(line.typed, line.number):
            typed.told.append(told)
        elif said := _statement(line, terms):
            typed.statements.append(said)
        elif len(line.typed) > MAX_LINE_LENGTH:
            raise line.error(f"A line may have at most {MAX_LINE_LENGTH} characters.")
        else:
            listed.append(line)
    reader = _Reader(terms, listed)
    texts = markup.removed([line.typed for line in listed])
    typed.drafts = [reader.draft(*pair) for pair in zip(listed, texts, strict=True)]
    return typed


def _statement(line: Line, terms: Terms) -> Statement | None:
    def types(words: str) -> Types | None:
        return (terms.label(words) or Label()).types

    words = markup.BULLET.sub("", plain(line.typed)).strip(" ,;|")
    if re.fullmatch(r'"(?:[^"]|"")*"', words):  # A spreadsheet's cell.
        words = words[1:-1].replace('""', '"')
    if len(words) > MAX_LINE_LENGTH and not words.startswith(('"', "No other")):
        return None
    for text in (words, _COMMENT.split(words)[0].strip()):
        if (said := _NO_OTHER.fullmatch(text)) and (found := types(said[1])):
            among = frozenset(map(squeezed, re.findall(r'"([^"]*)"', said[2] or "")))
            return Statement(line, None, found, False, among)
        if (said := _STATEMENT.fullmatch(text)) and (found := types(said[3])):
            return Statement(line, said[1].strip('"'), found, not said[2], quoted=text[0] == '"')
    return None


class _Reader:
    def __init__(self, terms: Terms, lines: Sequence[Line]) -> None:
        self._terms = terms
        self._rows = Rows(terms, [line.typed for line in lines])
        self._part: str | None = None
        #: The count that a line such as "2 of each:" gives the bare names below it, up to a gap.
        self._each, self._has_used_each = 0, False
        signs = [line.typed.lstrip()[:1] for line in lines if re.match(r"\s*[-+]?\d", line.typed)]
        #: Where most counts have a sign, it is a bullet.
        self._bullets = "".join(sign for sign in "-+" if signs.count(sign) * 2 > len(signs))

    def draft(self, line: Line, whole: str) -> Draft:
        if self._rows.is_header(line):
            return Draft(line, "", Break(line))
        text, comment = _without_comment(whole)
        if each := _EACH.fullmatch(plain(text)):
            self._each, self._has_used_each = cards.number(each[1] or each[2]), False
            if not (text := each[3]):
                return Draft(line, "", Break(line))
            whole = text
        draft = self._draft(line, whole, text, comment)
        if self._each and draft.ways and draft.ways[0][0][0].form is Form.BARE:
            for forms in (forms for way in draft.ways for forms in way):
                forms[:] = [replace(forms[0], copies=self._each, form=Form.FIRST)]
            self._has_used_each = True
        elif draft.words or self._has_used_each:
            self._each, self._has_used_each = 0, False
        return draft

    def _draft(self, line: Line, whole: str, text: str, comment: str) -> Draft:
        if not text.strip(' \t"'):
            return self._comment(line, plain(comment).strip('",;'))
        words = plain(text).strip(" ,;|")
        spaced = plain(re.sub(r'[,;|"]', " ", words))
        if not any(map(str.isalnum, words)):
            return Draft(line, "", Break(line))
        if (
            _DETAIL.match(words)
            and words.rstrip(":").lower() not in ABOUT
            and not self._is_list(words)
        ):
            return Draft(line, words, Break(line))
        if total := _TOTAL.fullmatch(spaced.strip(_DECORATION)):
            return Draft(line, words, Total(line, int(total[1] or total[2])))
        heading = self._heading(line, spaced)
        if heading and heading.label:
            self._part = heading.label.part
            if heading.count is None or not re.search(r"^[x×]?\d|[x×] ?\d+$", spaced, re.I):
                return Draft(line, words, heading)
        elif heading and _is_dressed_as_heading(words) and not _has_a_row(text):
            return Draft(line, words, heading)
        elif row := self._rows.read(line, text if '"' not in whole else whole):
            return Draft(line, words, row=row)
        elif COUNT_FIRST.match(words) and (columns := _COLUMNS_AFTER_A_CARD.search(text)):
            words, comment = plain(text[: columns.start()]), columns[0].strip("\t|")
        return self._cards(Draft(line, words, heading=heading), comment)

    def _is_list(self, words: str) -> bool:
        """As in "Decklist: 2 Bog Brute, 2 Mire Hag"."""
        prefix, _, rest = words.partition(":")
        return bool(self._terms.label(prefix) and re.match(r" ?[0-9]{1,2}x? ", rest))

    def _comment(self, line: Line, words: str) -> Draft:
        heading = self._heading(line, words)
        if not heading or (not heading.label and COUNT_FIRST.match(words.strip(_DECORATION))):
            return Draft(line, words, Break(line))
        if heading.label:
            self._part = heading.label.part
        return Draft(line, words, replace(heading, faint=not heading.label))

    def _heading(self, line: Line, words: str) -> Heading | None:
        """The words as a heading, unless they are a card's name."""
        words, count = words.strip(_DECORATION), None
        words = re.sub(r"^[A-H][.)] |(?<=[0-9] cards)\W[^()]*(?=\)$)", "", words)
        counted = _COUNTED_HEADING.fullmatch(words)
        if counted and counted[1] and (self._terms.label(counted[1]) or not words[0].isdigit()):
            words, count = counted[1], int(counted[2] or 0)
        elif first := COUNT_FIRST.fullmatch(words):
            words, count = first[4], cards.count_in(first)
            if squeezed(words) in self._terms.card_names:
                return None
        words = words.strip(_DECORATION + ":")
        label = self._terms.label(words)
        if not words or (label and self._is_a_name(words, label, line)):
            return None
        return Heading(line, words, label, count)

    def _is_a_name(self, words: str, label: Label, line: Line) -> bool:
        """A word that names both a part and one of its cards is the card, once inside that part."""
        if squeezed(words) not in self._terms.card_names or line.typed.rstrip().endswith(":"):
            return False
        return bool(label.types) or label.part == self._part

    def _cards(self, draft: Draft, comment: str) -> Draft:
        line, terms = draft.line, self._terms
        words = draft.words.lstrip(self._bullets)
        sure = re.sub(r"~~|^[-+] ?(?=\d)|^~|~$| ?\(?\?+\)?$|^\((.*)\)$", r"\1", words).strip()
        draft.hedged = sure != words
        prefix, rest = self._prefixed(line, sure or words)
        if (
            prefix
            and prefix.label == Label(terms.main)
            and not re.search(r"\b\d\d?x? \w|x\d|,.*,", rest)
        ):
            return Draft(line, draft.words, Break(line))  # "Deck: Swamp Rush" is a title.
        draft.prefix = prefix
        draft.ways = [
            [
                [replace(c, remarks=(*c.remarks, comment)) for c in cards.one_card(line, p, terms)]
                for p in pieces
            ]
            for pieces in cards.divisions(line, rest.removesuffix("."), terms)
        ]
        return draft

    def _prefixed(self, line: Line, words: str) -> tuple[Heading | None, str]:
        """A heading that shares its line with cards, as in "SB: 2 Bog Brute", and those cards."""
        for pattern in (_BEFORE_A_COLON, _BEFORE_A_COUNT):
            if not (found := pattern.fullmatch(words)):
                continue
            heading = self._heading(line._replace(typed=":"), found[1])
            own = pattern is _BEFORE_A_COLON and _are_counted_cards(found[2], words)
            if heading and not found[1][0].isdigit() and (heading.label or own):
                return replace(heading, line=line, inline=True), found[2]
        return None, words


def _are_counted_cards(rest: str, whole: str) -> bool:
    """As after the colon of "Removal: 2 Axe", but not of "Axe: 2 (foil)"."""
    name = r"[^\W\d]{3}" if whole.islower() or whole.isupper() else r"[A-ZÀ-Þ][a-zà-ÿ']"
    return bool(re.search(rf"^\d+x? (?!foil){name}(?![0-9-])| x\d+,", rest))


def _without_comment(text: str) -> tuple[str, str]:
    """What follows "//" is more of the name if it is written like the name: "Ebb // Flow"."""
    for mark in _COMMENT.finditer(text):
        before, after = text[: mark.start()], text[mark.end() :]
        named = any(map(str.isalpha, before)) and before.islower() == after.strip()[:1].islower()
        if mark[1] == "#" or not named or not re.match(r" ?[^\W\d]", after):
            return before, after
    return text, ""


def _is_dressed_as_heading(words: str) -> bool:
    return bool(re.fullmatch(r"\D.*:|\[.*\]|[=-]{2}.*[=-]{2}(?: ?\(\d+\))?", words))


def _has_a_row(text: str) -> bool:
    return bool(re.search(r"\S\t+\S", text))
