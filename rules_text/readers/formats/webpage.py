"""The text of an HTML file, which lxml parses. Nothing is fetched and no script is run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice, pairwise
from statistics import median

from cssselect import SelectorError
from lxml import etree
from lxml.cssselect import CSSSelector
from lxml.etree import _Element as Element

from rules_text.errors import InputError
from rules_text.readers.formats.structured import STRUCK, LineCollector, check_markup, list_number
from rules_text.readers.lines import PAGE_BREAK, SYMBOL
from rules_text.readers.numerals import Numerals
from rules_text.readers.parsed import Source

_UNSEEN = {"title", "script", "style", "template", "svg", "select", "button", "iframe"}
_LEFT_OUT = {"nav": "navigation", "del": STRUCK, "s": STRUCK, "strike": STRUCK}
_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_LISTS = {"ol", "ul"}
_SECTIONS = ("article", "blockquote", "main", "section")
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "header", "hr", "legend", "li", "main"),
    *("p", "pre", "section", "summary", "table", "td", "th", "tr", *_HEADINGS, *_LISTS),
}
_DOCUMENT_TAG = re.compile(r"</?(?:html|body)\b[^<>]*>", re.IGNORECASE)
_CSS_RULE = re.compile(r"(?<![^{}])([^{}]*)\{([^{}]*)\}")
_CSS_NUMERALS = re.compile(
    r"(?:list-style[^;:]{0,5}:[^;]{0,40}?|counter\([^,()]{1,80}, ?)"
    r"(?:(lower|upper)-(alpha|latin|roman)|decimal)"
)
_MOST_LIST_STYLES = 200
_OWN_NUMBER = re.compile(r"\d+(?:[.-]\w+)*\.\w*\s+[A-Z“\"]|\(?\w{1,4}[.)]\s|[•◦▪]")
_TOP = re.compile(r"(?<![\w-])top: ?(-?\d{1,6})")
_STARTS_WORD = re.compile(r"(?!(?:st|nd|rd|th)\b)\w")
_SAME_LINE = 8  # pixels: small capitals and raised marks stand a little off their line


def parse(text: str) -> Element:
    # A converter may write a whole document for each page, and the parser stops after the first.
    data = f"<body>{_DOCUMENT_TAG.sub('', text)}".encode()
    check_markup([data])
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(data, parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(
            "This HTML is damaged, or nested too deeply to be read whole.",
            suggestion="Open it in a browser, save its text and import that.",
        )
    return root


def printed_text(root: Element) -> str | None:
    """The pages of a file made from a PDF, which places each scrap of a line on its own."""
    paragraphs = [*root.iter("p")]
    placed = [p for p in paragraphs if "absolute" in (s := p.get("style", "")) and _TOP.search(s)]
    if 10 * sum(len(_text(p)) for p in placed) <= 9 * len(_shown_text(root)):
        return None
    pages = groupby(paragraphs, lambda paragraph: paragraph.getparent())
    return PAGE_BREAK.join("".join(_printed_lines([*scraps])) for _, scraps in pages)


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _shown_text(root: Element) -> str:
    etree.strip_elements(root, "title", "script", with_tail=False)
    shown = (f"{e.text or '' if e.tag != 'style' else ''}{e.tail or ''}" for e in root.iter())
    return "".join("".join(shown).split())


def _printed_lines(scraps: list[Element]) -> Iterator[str]:
    rows: list[tuple[int, list[str]]] = []
    for scrap in scraps:
        for line_break in scrap.iter("br"):
            line_break.text = "\n"
        top = int(found[1]) if (found := _TOP.search(scrap.get("style", ""))) else 0
        if not rows or abs(top - rows[-1][0]) > _SAME_LINE:
            rows.append((top, []))
        pieces, text = rows[-1][1], _text(scrap)
        # Only a large initial is set apart from the rest of its word.
        apart = (
            pieces and re.search(r"\w\w$|[\d.,:)]$", pieces[-1][-2:]) and _STARTS_WORD.match(text)
        )
        pieces.append(f" {text}" if apart else text)
    texts = [(top, text) for top, pieces in rows if (text := "".join(pieces).strip())]
    steps = [(b[0] - a[0]) / (a[1].count("\n") + 1) for a, b in pairwise(texts)]
    usual = median([step for step in steps if step > 0] or [0])
    for (_, text), step in zip(texts, [*steps, 0], strict=False):
        yield text + ("\n\n" if step > 1.25 * min(usual, 22) else "\n")


@dataclass
class _List:
    numerals: Numerals | None  # None for bullets
    value: int
    step: int


def read_webpage(root: Element) -> Source:
    page = _Page(_styled_lists(root))
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if tag in _UNSEEN or tag in _LEFT_OUT:
            if event == "start":
                if tag in _LEFT_OUT:
                    page.collector.leave_out(_LEFT_OUT[tag], " ".join(map(str, element.itertext())))
                walk.skip_subtree()
        elif event == "start":
            page.start(element, tag)
        else:
            page.end(element, tag)
        if event == "end":
            page.write(element.tail)
    return page.collector.source()


def _numerals_in(declarations: str) -> Numerals | None:
    if not (found := _CSS_NUMERALS.search(declarations)):
        return None
    first = {"roman": "i", None: "1"}.get(found[2], "a")
    return Numerals(first.upper() if found[1] == "upper" else first)


def _styled_lists(root: Element) -> dict[Element, Numerals]:
    """The lists that the page's own style sheets give letters or Roman numerals."""
    sheets = " ".join(style.text or "" for style in root.iter("style"))
    rules = ((rule[1], _numerals_in(rule[2])) for rule in _CSS_RULE.finditer(sheets))
    styled = {}
    for selector, numerals in islice(((s, n) for s, n in rules if n), _MOST_LIST_STYLES):
        plain = re.sub(r"::?(?:before|marker)", "", selector[-200:].rpartition("*/")[2])
        with suppress(SelectorError, etree.XPathError):  # A browser passes over it too.
            for element in CSSSelector(plain, translator="html")(root):
                owner = element.getparent() if element.tag == "li" else element
                styled[element if owner is None else owner] = numerals
    return styled


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text) else default


class _Page:
    """Follows the tags, and collects each paragraph as it ends."""

    def __init__(self, styled: dict[Element, Numerals]) -> None:
        self.collector = LineCollector()
        self._styled = styled
        self._pieces: list[str] = []
        self._has_words = self._has_light_type = False
        self._number = ""  # of the list item whose text is awaited
        self._lists: list[_List] = []
        self._rows: list[list[int]] = []
        self._heading = self._bold = self._preformatted = self._notes = 0

    def write(self, text: str | None) -> None:
        if text:
            self._pieces.append(text if self._preformatted else re.sub(r"\s+", " ", text))
            self._has_words |= not text.isspace()
            self._has_light_type |= not (self._bold or text.isspace())

    def start(self, element: Element, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
        self._follow(element, tag, 1)
        if tag in _LISTS:
            self._lists.append(self._list(element))
        elif tag == "li":
            self._number = self._next_number(element)
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(len(self.collector.lines))
        elif tag == "footer" and next(element.iterancestors(*_SECTIONS), None) is None:
            self.collector.add("Page footer", heading=1)  # or it would be part of the last rule
        elif tag == "br":
            self._pieces.append("\n")
        elif tag == "img":
            self._pieces.append(f"[{alt}]" if (alt := element.get("alt", "").strip()) else SYMBOL)
        elif _is_note_mark(element):
            self._pieces.append(" [")
        self.write(element.text)

    def end(self, element: Element, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
        self._follow(element, tag, -1)
        if tag in _LISTS:
            self._lists.pop()
        elif tag == "li":
            self._number = ""
        elif tag == "tr":
            self.collector.join_row(self._rows.pop())
        elif _is_note_mark(element):
            self._pieces.append("]")

    def _follow(self, element: Element, tag: str, change: int) -> None:
        if tag in _HEADINGS:
            self._heading = _HEADINGS[tag] if change > 0 else 0
        elif tag in ("b", "strong", "dt"):
            self._bold += change
        elif tag == "pre":
            self._preformatted += change
        if element.get("role") == "doc-endnotes" or "footnotes" in element.get("class", "").split():
            if change > 0 and not self._notes:
                self.collector.add("Footnotes", heading=1)
            self._notes += change

    def _list(self, element: Element) -> _List:
        kind = element.get("type", "1")
        typed = Numerals(kind) if kind in [*Numerals] else Numerals.DIGITS
        styled = _numerals_in(element.get("style", "")) or self._styled.get(element)
        step = 1 if element.get("reversed") is None else -1
        first = _integer(element.get("start"), 1 if step > 0 else len(element.findall("li")))
        return _List(styled or (typed if element.tag == "ol" else None), first, step)

    def _next_number(self, item: Element) -> str:
        if not self._lists or (own := self._lists[-1]).numerals is None:
            return "•"
        value = _integer(item.get("value"), own.value)
        own.value = value + own.step
        return f"[{value}]" if self._notes else f"{list_number(value, own.numerals)}."

    def _end_paragraph(self) -> None:
        text = "".join(self._pieces)
        if self._has_words:  # A picture that stands alone is no symbol in a sentence.
            if self._number and not _OWN_NUMBER.match(text.lstrip()):
                text = f"{self._number} {text.lstrip()}"
            depth = max(len(self._lists) - 1, 0)
            self.collector.add(
                text, depth=depth, heading=self._heading, bold=not self._has_light_type
            )
            self._number = ""
        self._pieces, self._has_words, self._has_light_type = [], False, False


def _is_note_mark(element: Element) -> bool:
    """Unless it is set apart, a raised 1 after "draw 5" would make 51."""
    return element.tag == "sup" and len(element) < 3 and _text(element).strip().isdecimal()
