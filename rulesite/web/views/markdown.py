"""A judge's Markdown as safe HTML: the Jinja filter `text | markdown(book)`."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

import nh3
from flask import request
from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from rules_text.model import Book
from rulesite.reference import linked_pieces
from rulesite.web.views.sharing import rule_url

# Markdown's time grows faster than the text where marks are left open, so past either limit the
# text is shown as it was typed.
MAX_CHARACTERS = 20_000
MAX_MARKS = 400
_MARK = re.compile(r"[\[(`~*_>]")

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "strong", "ul"}
# Without these, HTML, images and link definitions stay on the page as the text that was typed.
_UNUSED_INLINE = "html", "image_link", "image_reference", "short_image_ref", "automail"


def as_html(text: str, book: Book | None = None) -> Markup:
    """With a book, its rule numbers become links."""
    return _rendered(text, book, request.script_root if book else "")


# Within the limits a text can still take most of a second, which only its first reader should pay.
@lru_cache(maxsize=256)
def _rendered(text: str, book: Book | None, _links_under: str) -> Markup:
    if len(text) > MAX_CHARACTERS or len(_MARK.findall(text)) > MAX_MARKS:
        return _as_typed(text)
    try:
        html = _converter(book).convert(text)
    except RecursionError:  # Lists nested hundreds deep.
        return _as_typed(text)
    return Markup(
        nh3.clean(
            html,
            tags=_TAGS,
            attributes={"a": {"href"}, "ol": {"start"}},
            allowed_classes={"a": {"cite"}},
            url_schemes={"http", "https", "mailto"},
            link_rel="nofollow noopener noreferrer",
        )
    )


def _as_typed(text: str) -> Markup:
    return Markup("<p>{}</p>").format(Markup("<br>").join(text.splitlines()))


def _converter(book: Book | None) -> Markdown:
    """A new one each time, since it keeps state and requests run in threads."""
    converter = Markdown(extensions=["fenced_code", "nl2br", "sane_lists"])
    converter.preprocessors.deregister("html_block")
    for name in _UNUSED_INLINE:
        converter.inlinePatterns.deregister(name)
    blocks = converter.parser.blockprocessors
    blocks.deregister("reference")
    blocks.register(_SpacedHeading(converter.parser), "hashheader", 70)
    converter.treeprocessors.register(_Finisher(book), "finish", -1)  # After all the others.
    return converter


class _SpacedHeading(HashHeaderProcessor):
    """Needs a space after the marks, so that "#3 was late" keeps its "#"."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>[^\n]*)(?:\n|$)")


class _Finisher(Treeprocessor):
    def __init__(self, book: Book | None) -> None:
        super().__init__()
        self._book = book

    def run(self, root: Element) -> None:
        for heading in [element for element in root.iter() if element.tag in _HEADINGS]:
            _make_bold_line(heading)
        if self._book:
            _link_rules(root, self._book)


def _make_bold_line(heading: Element) -> None:
    """A ruling's heading must not pass for one of the page's own."""
    bold = Element("strong")
    bold.text, bold[:] = heading.text, list(heading)
    heading.tag, heading.text, heading[:] = "p", None, [bold]


def _link_rules(element: Element, book: Book) -> None:
    if element.tag in ("a", "code"):
        return
    element.text, children = _linked(element.text, book)
    for child in element:
        _link_rules(child, book)
        child.tail, links = _linked(child.tail, book)
        children += [child, *links]
    element[:] = children


def _linked(text: str | None, book: Book) -> tuple[str, list[Element]]:
    """The text before the first rule number, and a link for each with the text after it."""
    before = ""
    links: list[Element] = []
    for piece, target in linked_pieces(book, text or "", None):
        if target:
            links.append(Element("a", {"class": "cite", "href": rule_url(book, target)}))
            links[-1].text = piece
        elif links:
            links[-1].tail = piece
        else:
            before = piece
    return before, links
