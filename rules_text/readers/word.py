"""The text of a Word file, which python-docx opens."""

import zlib
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.package import Package
from lxml.etree import LxmlError
from lxml.etree import _Element as Element

from rules_text.errors import InputError
from rules_text.readers.flow import STRUCK, Flow, check_markup
from rules_text.readers.lines import BOLD, SYMBOL
from rules_text.readers.reading import Source
from rules_text.readers.word_numbers import Lists, is_on, setting

MAX_UNPACKED_MEGABYTES = 50
MAX_PARTS = 10_000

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
        document = _Document({name: parse_xml(related[name].blob) for name in wanted})
        document.add_blocks(part.element.body)
    except (*_DAMAGE, *_MALFORMED) as error:
        raise InputError(
            "This Word file is damaged or incomplete, or is not in Word's usual format.",
            suggestion='Download it again, or save it as a "Word Document (.docx)".',
        ) from error
    return document.flow.source()


def _without_pictures(data: bytes) -> BytesIO:
    """The library would unpack everything, at any size. So it is given a copy within the limits."""
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as unpacked:
        members = {member.filename: member for member in archive.infolist()}
        if not any(name.startswith("word/") for name in members):
            raise InputError(
                "This is a ZIP archive or an office document, but not a Word file.",
                suggestion="Unpack it, or save it as a Word file (.docx), a PDF, HTML or text.",
            )
        wanted = [member for name, member in members.items() if name.endswith((".xml", ".rels"))]
        size = sum(member.file_size for member in wanted)
        if size > MAX_UNPACKED_MEGABYTES * 1_000_000 or len(members) > MAX_PARTS:
            raise InputError(
                f"This Word file unpacks past the limit of {MAX_UNPACKED_MEGABYTES} MB, "
                f"pictures aside, or of {MAX_PARTS:,} parts."
            )
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in wanted):
            raise BadZipFile
        # Asking for the stated size keeps a false statement from mattering.
        parts = {m.filename: archive.open(m).read(m.file_size) for m in wanted}
        check_markup(parts.values())
        for name in members:
            unpacked.writestr(name, parts.get(name, b""))
    return copy


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The outermost of such elements that are shown, through any wrappers."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN:
            yield from _within(child, *names)


class _Document:
    def __init__(self, parts: dict[str, Element]) -> None:
        self.flow = Flow()
        self._lists = Lists(parts.get("numbering"))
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
            starts.append(len(self.flow.lines))
            self.add_blocks(cell)
        self.flow.join_row(starts)

    def _add_paragraph(self, paragraph: Element, lead: str = "") -> None:
        style = setting(paragraph, "pPr/pStyle")
        formats = [paragraph, *self._style_chain(style)]
        notes: list[tuple[str, Element]] = []
        runs = [(run, self._text_of(run, notes)) for run in _within(paragraph, "r")]
        text = "".join(own for _, own in runs)
        is_deleted = paragraph.find("/".join(map(qn, ("w:pPr", "w:rPr", "w:del")))) is not None
        number, depth = ("", 0) if is_deleted and not text else self._lists.next(formats, style)
        bold = all(is_on([run, *formats[1:]], "rPr/b") for run, own in runs if own.strip())
        if text.strip():
            self.flow.add(f"{lead}{number} {text}", depth=depth, heading=_rank(formats), bold=bold)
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
        if is_on([run], "rPr/strike") or is_on([run], "rPr/dstrike"):
            self.flow.leave_out(STRUCK, "".join(pieces))
            return ""
        return "" if is_on([run], "rPr/vanish") else "".join(pieces)

    def _style_chain_of(self, name: str | None) -> list[Element]:
        """A style, then those that it is based on."""
        chain: list[Element] = []
        while name and name in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[name])
            name = setting(chain[-1], "basedOn")
        return chain


def _rank(formats: list[Element]) -> int:
    for each in formats:
        kind, _, number = (setting(each, "name") or "").lower().partition(" ")
        level = setting(each, "pPr/outlineLvl")
        if level or (kind == "heading" and number.isdecimal()):
            rank = int(level) + 1 if level else int(number)
            return rank if rank < BOLD else 0
    return 0
