"""The Red Faction game. Its headings and its steps look alike, and most subheads are entries."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules_text.model import Block, Kind, Passage, Style, slug
from rules_text.readers.lines import Line
from rules_text.readers.parsed import ParsedBook, check_ending
from rules_text.readers.publishers.itemised import ItemReader, is_in_title_case, numbered

_OWN_WORDS = ("Barracks", "Nano Enhancement", "Room Deck")
_NUMBERED = re.compile(r"([0-9]{1,2})\.(?:([0-9]{1,2})\.?)? (.+)")
_LOST_ARROW = re.compile(r"(?<=\w) \? (?=[a-z])")


def recognises(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    return all(word in text for word in _OWN_WORDS) and bool(_headings(lines))


def read(lines: list[Line]) -> ParsedBook:
    check_ending(lines, "Red Faction")
    items, headings = ItemReader.of("redfaction", lines), _headings(lines)
    starts = list(headings)
    front = lines[: starts[0]]
    title = front.pop(0).text if front and is_in_title_case(front[0].text) else ""
    passages = []
    if front:
        blocks = tuple(items.blocks(front))
        passages.append(Passage("preface", None, Kind.CHAPTER, "Preface", blocks))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        body = list(map(_with_arrow, items.blocks(lines[start + 1 : end])))
        passages += _section(*headings[start], body)
    return ParsedBook(title, tuple(passages), warnings=items.warnings())


def _headings(lines: list[Line]) -> dict[int, tuple[str, str]]:
    """The number and title at each heading's place: a title that has the next number."""
    numbered_lines = [(at, m) for at, x in enumerate(lines) if (m := _NUMBERED.fullmatch(x.text))]
    found: dict[int, tuple[str, str]] = {}
    section, subsection, step = 0, 0, 0
    for place, (at, line) in enumerate(numbered_lines):
        number, part, title = int(line[1]), int(line[2] or 0), line[3]
        if part:
            if number == section and part > subsection and is_in_title_case(title):
                found[at], subsection, step = (f"{number}.{part}", title), part, 0
            continue
        # A step may read like a title and have the next section's number: the real one follows.
        following = (later for _, later in numbered_lines[place + 1 : place + 2])
        is_step = step and any(
            m[1] == line[1] and not m[2] and is_in_title_case(m[3]) for m in following
        )
        if number == section + 1 and is_in_title_case(title) and not is_step:
            found[at], section, subsection, step = (str(number), title), number, 0, 0
        else:
            step = number
    return found


def _with_arrow(block: Block) -> Block:
    """A condition's arrow was saved as a question mark."""
    is_condition = block.style is Style.STEP and block.text.startswith("If ")
    return replace(block, text=_LOST_ARROW.sub(" → ", block.text)) if is_condition else block


def _section(number: str, title: str, blocks: list[Block]) -> list[Passage]:
    own: list[Block] = []
    entries: dict[str, Passage] = {}

    def add_entry(name: str, heading: str, body: list[Block]) -> None:
        # An entry is cited whole, so the numbers of a list in it are only shown.
        shown = (replace(b, depth=b.depth + 1) if b.style is Style.STEP else b for b in body)
        entries[name] = Passage(f"{number}({name})", number, Kind.TERM, heading, tuple(shown))

    for subhead, body in _under_subheads(blocks):
        name = slug(subhead.text.partition("(")[0]) if subhead else ""
        if subhead is None:
            own += body
        elif any(block.cited_as for block in body):
            if any(block.cited_as for block in own) and "order" not in entries:
                add_entry("order", "", own)  # Both lists start at 1, so the first is named.
                own = []
            own += [subhead, *body]
        elif name in entries or not body:
            own += [subhead, *body]
        elif own:  # An aside of one paragraph, after which the section goes on.
            add_entry(name, subhead.text, body[:1])
            own += body[1:]
        else:
            add_entry(name, subhead.text, body)
    parent = number.rpartition(".")[0] or None
    return [Passage(number, parent, Kind.RULE, title, numbered(own)), *entries.values()]


def _under_subheads(blocks: list[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
    subhead, body = None, list[Block]()
    for block in blocks:
        if block.style is Style.SUBHEAD:
            yield subhead, body
            subhead, body = block, []
        else:
            body.append(block)
    yield subhead, body
