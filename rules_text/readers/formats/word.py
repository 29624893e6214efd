"""The text of a Word file, which python-docx opens."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.package import Package
from lxml.etree import LxmlError
from lxml.etree import _Element as Element

from rules_text.archives import packed, without_pictures
from rules_text.errors import InputError
from rules_text.readers.formats.structured import STRUCK, LineCollector, check_markup, list_number
from rules_text.readers.lines import BOLD, SYMBOL
from rules_text.readers.numerals import Numerals
from rules_text.readers.parsed import Source

_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, LxmlError, OpcError, XmlchemyError)
_MALFORMED = (KeyError, ValueError, AttributeError, TypeError)  # python-docx trusts its input
_SIGNS = {
    **dict.fromkeys(("tab", "ptab"), " "),
    **dict.fromkeys(("br", "cr"), "\n"),
    "noBreakHyphen": "-",
    "sym": SYMBOL,
}
# Tracked deletions, a second copy of a text box for older programs, and formatting.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_DEEPEST_STYLE = 20


def read_word(data: bytes) -> Source:
    try:
        part = Package.open(_without_pictures(data)).main_document_part
        related = {
            rel.reltype.rpartition("/")[2]: rel.target_part
            for rel in part.rels.values()
            if not rel.is_external
        }
        wanted = {"styles", "numbering", "footnotes", "endnotes"} & related.keys()
        document = _WordFile({name: parse_xml(related[name].blob) for name in wanted})
        document.add_blocks(part.element.body)
    except (*_DAMAGE, *_MALFORMED) as error:
        raise InputError(
            "This Word file is damaged or incomplete, or is not in Word's usual format.",
            suggestion='Download it again, or save it as a "Word Document (.docx)".',
        ) from error
    return document.collector.source()


def _without_pictures(data: bytes) -> BytesIO:
    with ZipFile(BytesIO(data)) as archive:
        if not any(name.startswith("word/") for name in archive.namelist()):
            raise InputError(
                "This is a ZIP archive or an office document, but not a Word file.",
                suggestion="Unpack it, or save it as a Word file (.docx), a PDF, HTML or text.",
            )
        parts = without_pictures(archive, "Word file")
    check_markup(parts.values())
    return packed(parts)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The outermost of such elements that are shown, through any wrappers."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN:
            yield from _within(child, *names)


class _WordFile:
    def __init__(self, parts: dict[str, Element]) -> None:
        self.collector = LineCollector()
        self._lists = _ListCounter(parts.get("numbering"))
        self._styles = {style.get(qn("w:styleId")): style for style in parts.get("styles", ())}
        self._style_chain = cache(self._style_chain_of)
        self._notes = {
            (_name(note), note.get(qn("w:id"))): note
            for name in ("footnotes", "endnotes")
            for note in parts.get(name, ())
        }
        self._notes_shown = 0

    def add_blocks(self, container: Element) -> None:
        for block in _within(container, "p", "tr", "altChunk"):
            if _name(block) == "p":
                self._add_paragraph(block)
            elif _name(block) == "tr":
                self._add_row(block)
            else:
                raise InputError(
                    "This Word file holds part of its text as another, embedded file.",
                    suggestion="Open it in Word and save it again, which merges them.",
                )

    def _add_row(self, row: Element) -> None:
        if row.find(f"{qn('w:trPr')}/{qn('w:del')}") is not None:
            return
        starts = []
        for cell in _within(row, "tc"):
            starts.append(len(self.collector.lines))
            self.add_blocks(cell)
        self.collector.join_row(starts)

    def _add_paragraph(self, paragraph: Element, lead: str = "") -> None:
        style = _setting(paragraph, "pPr/pStyle")
        formats = [paragraph, *self._style_chain(style)]
        notes: list[tuple[str, Element]] = []
        runs = [(run, self._text_of(run, notes)) for run in _within(paragraph, "r")]
        text = "".join(own for _, own in runs)
        is_deleted = paragraph.find("/".join(map(qn, ("w:pPr", "w:rPr", "w:del")))) is not None
        number, depth = ("", 0) if is_deleted and not text else self._lists.next(formats, style)
        bold = all(_is_on([run, *formats[1:]], "rPr/b") for run, own in runs if own.strip())
        if text.strip():
            self.collector.add(
                f"{lead}{number} {text}", depth=depth, heading=_rank(formats), bold=bold
            )
        for box in _within(paragraph, "txbxContent"):
            self.add_blocks(box)
        for mark, note in notes:
            for at, own in enumerate(_within(note, "p")):
                self._add_paragraph(own, "" if at else f"{mark} ")

    def _text_of(self, run: Element, notes: list[tuple[str, Element]]) -> str:
        """A note that it refers to is added to `notes`, to follow the paragraph."""
        pieces = []
        for child in run:
            name = _name(child)
            note = self._notes.pop((name.removesuffix("Reference"), child.get(qn("w:id"))), None)
            if note is not None:
                self._notes_shown += 1
                notes.append((f"[{self._notes_shown}]", note))
                pieces.append(f" [{self._notes_shown}]")
            elif name == "drawing" and next(_within(child, "inline"), None) is not None:
                pieces.append(SYMBOL)
            else:
                pieces.append(child.text or "" if name == "t" else _SIGNS.get(name, ""))
        if _is_on([run], "rPr/strike") or _is_on([run], "rPr/dstrike"):
            self.collector.leave_out(STRUCK, "".join(pieces))
            return ""
        return "" if _is_on([run], "rPr/vanish") else "".join(pieces)

    def _style_chain_of(self, name: str | None) -> list[Element]:
        """A style, then those that it is based on."""
        chain: list[Element] = []
        while name and name in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[name])
            name = _setting(chain[-1], "basedOn")
        return chain


def _rank(formats: list[Element]) -> int:
    for each in formats:
        kind, _, number = (_setting(each, "name") or "").lower().partition(" ")
        level = _setting(each, "pPr/outlineLvl")
        if level or (kind == "heading" and number.isdecimal()):
            rank = int(level) + 1 if level else int(number)
            return rank if rank < BOLD else 0
    return 0


# Word's automatic numbering, which a file holds only as instructions (ECMA-376, 17.9).
# python-docx does not work the numbers out, and they are the rules' ids.

_NUMERALS = {
    "decimal": Numerals.DIGITS,
    "decimalZero": Numerals.DIGITS,
    "lowerLetter": Numerals.LETTERS,
    "upperLetter": Numerals.CAPITALS,
    "lowerRoman": Numerals.ROMAN,
    "upperRoman": Numerals.ROMAN_CAPITALS,
}
_LONGEST_FORM = 60  # characters


@cache
def _path(path: str) -> str:
    return "/".join(qn(f"w:{name}") for name in path.split("/"))


def _setting(element: Element, path: str) -> str | None:
    found = element.find(_path(path))
    return None if found is None else found.get(qn("w:val"), "")


def _inherited(formats: Iterable[Element], path: str) -> str | None:
    return next((own for each in formats if (own := _setting(each, path)) is not None), None)


def _is_on(formats: Iterable[Element], path: str) -> bool:
    return _inherited(formats, path) not in (None, "0", "false", "off")


def _by(attribute: str, elements: Iterable[Element]) -> dict[str, Element]:
    return {element.get(qn(f"w:{attribute}"), ""): element for element in elements}


class _ListCounter:
    """Counts paragraphs as Word does: lists that share a definition share their counts."""

    def __init__(self, numbering: Element | None) -> None:
        parts = [] if numbering is None else [*numbering]
        self._lists = _by("numId", (part for part in parts if part.tag == qn("w:num")))
        self._definitions = _by("abstractNumId", (p for p in parts if p.tag == qn("w:abstractNum")))
        self._by_style = {_setting(each, "styleLink"): each for each in self._definitions.values()}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()
        self._levels = cache(self._levels_of)

    def next(self, formats: list[Element], style: str | None) -> tuple[str, int]:
        """The number and depth of the next paragraph. `formats` are it and its styles."""
        own = self._lists.get(_inherited(formats, "pPr/numPr/numId") or "0")
        if own is None:
            return "", 0
        definition, levels, restarts = self._levels(own)
        styled = (
            at for at, level in levels.items() if style and _setting(level, "pStyle") == style
        )
        depth = int(_inherited(formats, "pPr/numPr/ilvl") or next(styled, 0))
        if depth not in levels:
            return "", 0
        counts = self._counts.setdefault(definition, {})
        if depth in restarts and (own, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((own, depth))
        for at, level in levels.items():
            if at <= depth:
                start = restarts.get(at, int(_setting(level, "start") or 0))
                counts[at] = counts[at] + (at == depth) if at in counts else start
            elif depth < int(_setting(level, "lvlRestart") or at):
                counts.pop(at, None)
        return _written(levels, counts, depth), depth

    def _levels_of(self, own: Element) -> tuple[Element, dict[int, Element], dict[int, int]]:
        """A list's definition, its levels, and the numbers at which it starts some afresh."""
        definition = self._definitions[_setting(own, "abstractNumId") or ""]
        if linked := _setting(definition, "numStyleLink"):
            definition = self._by_style[linked]
        levels = _by("ilvl", definition.findall(_path("lvl")))
        levels |= _by("ilvl", own.findall(_path("lvlOverride/lvl")))
        overrides = _by("ilvl", own.findall(_path("lvlOverride")))
        restarts = {at: _setting(override, "startOverride") for at, override in overrides.items()}
        return (
            definition,
            {at: levels[str(at)] for at in range(9) if str(at) in levels},
            {int(at): int(start) for at, start in restarts.items() if start},
        )


def _written(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    """A level's form, such as "%1.%2.", filled in."""
    if _setting(levels[depth], "numFmt") == "bullet":
        return "•" if (_setting(levels[depth], "lvlText") or "").strip() else ""

    def number(place: re.Match[str]) -> str:
        at = int(place[1]) - 1
        form = _setting(levels[at], "numFmt") or "decimal" if at in counts else "none"
        if form in ("none", "bullet"):
            return ""
        if form not in _NUMERALS:
            raise InputError(
                f'This Word file has a list in the style "{form[:40]}", which Rulesite cannot '
                "write out.",
                suggestion="Save it as a PDF or as text, which hold the numbers, and import that.",
            )
        numerals = Numerals.DIGITS if _is_on([levels[depth]], "isLgl") else _NUMERALS[form]
        return list_number(counts[at], numerals).zfill(2 if form == "decimalZero" else 0)

    return re.sub(r"%([1-9])", number, (_setting(levels[depth], "lvlText") or "")[:_LONGEST_FORM])
