"""Undoes what printing did: page numbers, running heads and feet, and words cut by a hyphen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import median, mode

from rules_text.readers.lines import Line, words

SCATTERED = ("page numbers", "running heads")  # as a report calls them

_BARE_NUMBER = re.compile(r"(?:page |p\. ?)?[-–— ]*\d{1,4}(?: ?(?:of|/) ?\d+)?[-–— ]*", re.I)
_ROMAN = re.compile(r"x{0,2}(?:i[vx]|v?i{0,3})")
_RULE_OR_STEP = re.compile(r"\d+[.)-]\S* |Example|[-•*] ")
_CHAPTER = re.compile(r"(?:Chapter |Section )?\d+[.:]? \D+$|Glossary$|Appendix\b", re.IGNORECASE)
_NAMES_BOOK = re.compile(r"\brule(?:s|book)\b", re.IGNORECASE)
_NAMES_PAGE = re.compile(r"\b(?:page|rules|rulebook)\b|[|©]", re.IGNORECASE)
_LINK_BACK = re.compile(r"(?:(?:back|return) to (?:the )?)?(?:contents|top)(?<!^top)", re.I)
_LONGEST_HEAD = 160  # characters in a running head
_MOST_NUMBERS = 8  # in a running head; a line with more is a row of a table
_MARGIN = 3  # lines at the top and the foot of a page
_FEWEST_PAGES = 3
_MANY_PAGES = 10
_SHORTEST_PAGE = 5  # lines


def without_page_margins(lines: list[Line]) -> tuple[list[Line], dict[str, list[Line]]]:
    lines = list(lines)
    numbered = _page_numbers(lines)
    run_in = _cut_run_in_numbers(lines, numbered)
    marked = [at for at in range(1, len(lines)) if lines[at].page != lines[at - 1].page]
    starts = marked or sorted(at + 1 for at in [*numbered, *run_in])
    pages = [
        [at for at in range(start, end) if at not in numbered]
        for start, end in pairwise([0, *starts, len(lines)])
    ]
    numbers = {*numbered, *_roman(lines, numbered)}
    if marked:
        edges = (at for page in pages for at in page[:1] + page[-1:])
        numbers.update(at for at in edges if _BARE_NUMBER.fullmatch(lines[at].text))
    pages = [[at for at in page if at not in numbers] for page in pages]
    heads = _numbered_heads(lines, pages) if marked else set()
    heads |= _running_heads(lines, [[at for at in page if at not in heads] for page in pages])
    heads |= _heads_of_short_chapters(lines, pages, heads)
    heads |= _links_to_contents(lines)
    opening = [at for at, line in enumerate(lines[:_MARGIN]) if _NAMES_BOOK.search(line.text)]
    if opening and heads.issuperset(opening) and not lines[opening[-1]].text[0].isdigit():
        heads.remove(opening[-1])  # the book's title, which its running head repeats
    cut = [lines[at]._replace(text="") for at in run_in - numbers]
    taken = (sorted([*(lines[at] for at in numbers), *cut]), [lines[at] for at in sorted(heads)])
    left_out = {what: own for what, own in zip(SCATTERED, taken, strict=True) if own}
    gone = numbers | heads
    return [line for at, line in enumerate(lines) if at not in gone], left_out


def _page_numbers(lines: list[Line]) -> dict[int, int]:
    """Lines that are alike but for a number that counts up through the book, with that number."""
    alike: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for at, line in enumerate(lines):
        if _may_be_page_number(lines, at):
            numbers = [*re.finditer(r"(?<![\d.])\d{1,4}(?!\.?\d)", line.text)]
            for number in numbers if len(numbers) <= _MOST_NUMBERS else ():
                alike[line.text[: number.start()], line.text[number.end() :]][at] = int(number[0])
    found: dict[int, int] = {}
    for (before, after), places in alike.items():
        bare = _BARE_NUMBER.fullmatch(f"{before}1{after}")
        # "Round 1", "Round 2" and "Round 3" count up as well.
        of_page = lines[-1].page > 1 or _NAMES_PAGE.search(before + after)
        fewest = 2 if bare else _FEWEST_PAGES if of_page else _MANY_PAGES
        if len(places) < fewest or after.endswith("."):
            continue
        usual = median(later - earlier for earlier, later in pairwise(places))
        turns = [
            pair
            for pair in pairwise(places)
            if 0 < places[pair[1]] - places[pair[0]] <= (6 if bare else 2)
            and (bare or lines[-1].page > 1 or pair[1] - pair[0] > _SHORTEST_PAGE)
        ]
        spread = 2 * (max(places) - min(places)) > len(lines) - 2 * _MARGIN
        is_long = bare and len(turns) > 3 and usual > _SHORTEST_PAGE
        if 3 * len(turns) >= 2 * (len(places) - 1) and (spread or is_long):
            # Numbers that stand far closer than the rest are the rows of a table.
            apart = [
                (a, b)
                for a, b in turns
                if b - a == 1 or b - a > min(usual / 5, _MARGIN) or lines[a].page < lines[b].page
            ]
            found.update({at: places[at] for pair in apart for at in pair})
    return dict(sorted(found.items()))


def _may_be_page_number(lines: list[Line], at: int) -> bool:
    line = lines[at]
    if len(line.text) > _LONGEST_HEAD or _RULE_OR_STEP.match(line.text.strip("-–— ")):
        return False
    if line.opens or (line.heading and not _BARE_NUMBER.fullmatch(line.text)):
        return False
    is_inside = _MARGIN <= at < len(lines) - _MARGIN and lines[-1].page > 1
    return not (is_inside and lines[at - _MARGIN].page == lines[at + _MARGIN].page)


def _numbered_heads(lines: list[Line], pages: list[list[int]]) -> set[int]:
    """Heads that change with the chapter, known by the page's number at one end of them."""
    offsets: dict[tuple[int, int], list[int]] = defaultdict(list)
    for edge in (0, -1):
        for at in (page[edge] for page in pages if page):
            ends = {lines[at].text.partition(" ")[0], lines[at].text.rpartition(" ")[2]}
            for number in ends if len(lines[at].text) <= _LONGEST_HEAD else ():
                if number.isdecimal() and len(number) < 5:
                    offsets[edge, int(number) - lines[at].page].append(at)
    heads = set()
    for places in offsets.values():
        wordings = Counter(tuple(words(lines[at].text)) for at in places)
        repeated = sum(count for count in wordings.values() if count > 1)
        if 2 * len(places) > len(pages) >= _FEWEST_PAGES and 2 * repeated >= len(places):
            heads.update(places)
    return heads


def _heads_of_short_chapters(
    lines: list[Line], pages: list[list[int]], heads: set[int]
) -> set[int]:
    """Where chapters' headings run over their pages, so do those that fill only one or two."""
    if not any(_CHAPTER.match(lines[at].text) for at in heads):
        return set()
    tops = [[at for at in page if at not in heads][:2] for page in pages]
    return {
        top[0]
        for before, top in pairwise([[], *tops])
        if top
        and _CHAPTER.match(text := lines[top[0]].text)
        and text in (lines[at].text for at in (*before[:1], *top[1:]))
    }


def _links_to_contents(lines: list[Line]) -> set[int]:
    """A link on every page needs no marked pages to be known. The first may be the heading."""
    links = [at for at, line in enumerate(lines) if _LINK_BACK.fullmatch(line.text)]
    if len(links) < _FEWEST_PAGES:
        return set()
    return set(links[1:] if lines[links[0]].text.lower() == "contents" else links)


def _roman(lines: list[Line], numbered: dict[int, int]) -> Iterator[int]:
    return (at for at in range(min(numbered, default=0)) if _ROMAN.fullmatch(lines[at].text))


def _cut_run_in_numbers(lines: list[Line], numbered: dict[int, int]) -> set[int]:
    """A number missing from the count may have run into its page's last line, before a gap."""
    cut = set()
    gaps = (lines[at + 1].number - lines[at].number for at in numbered if at + 1 < len(lines))
    gap = mode([*gaps] or [0])
    for (start, first), (end, last) in pairwise([(-1, 0), *numbered.items()]):
        missing = first + 1
        for at in range(start + 1, end):
            text, _, number = lines[at].text.rpartition(" ")
            at_gap = gap > 2 and lines[at + 1].number - lines[at].number >= gap
            if text and at_gap and number.isdecimal() and missing <= int(number[:5]) < last:
                lines[at] = lines[at]._replace(text=text)
                missing = int(number[:5]) + 1
                cut.add(at)
    return cut


def _running_heads(lines: list[Line], pages: list[list[int]]) -> set[int]:
    """Lines that recur at the edges of pages, and hardly anywhere else. Peeled from outside in."""
    everywhere: dict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        everywhere[_pattern(line.text)].append(at)
    heads: set[int] = set()
    for _ in range(_MARGIN):
        edges: dict[str, dict[int, int]] = defaultdict(dict)
        for number, page in enumerate(pages):
            for at in page[:1] + page[-1:]:
                edges[_pattern(lines[at].text)][at] = number
        for pattern, places in edges.items():
            near = sum(b - a <= 2 for a, b in pairwise(places.values()))
            recurs = near >= min(_FEWEST_PAGES, max(len(pages), 2)) - 1
            if (
                recurs
                and len(pattern) <= _LONGEST_HEAD
                and 2 * len(places) >= len(everywhere[pattern])
            ):
                heads.update(_without_heading(lines, [*places], everywhere[pattern]))
        pages = [[at for at in page if at not in heads] for page in pages]
    return heads


def _without_heading(lines: list[Line], places: list[int], everywhere: list[int]) -> list[int]:
    """A chapter's heading may start a page, and then be the running head of those that follow."""
    first = lines[places[0]]
    is_alone = not any(at != places[0] and lines[at].page == first.page > 1 for at in everywhere)
    is_heading = _CHAPTER.match(first.text) and is_alone and places[0] == everywhere[0]
    return places[1:] if is_heading else places


def _pattern(text: str) -> str:
    """A head may hold the page's number, but rules that differ only in numbers are not alike."""
    if _RULE_OR_STEP.match(text) or text.endswith("."):
        return text
    return re.sub(r"^\d+ | \d+$", "#", text)


# Words that are cut at the end of a line

_FIRST_HALF = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,30}(?=[-‐]$)")
# "two- or three-player" is not cut, and "a." starts an item.
_SECOND_HALF = re.compile(r"(?!(?:and|or|to) |\w[.)] )([^\W\d_]+)\S*")
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+-[^\W\d_]+))")


def with_whole_words(lines: list[Line]) -> list[Line]:
    """The rest of a cut word goes up a line, and the hyphen stays only if it is the word's own."""
    if not any(line.text.endswith(("-", "‐")) for line in lines):
        return lines
    text = "\n".join(line.text for line in lines).lower()
    spellings = {*_WORD.findall(text), *_COMPOUND.findall(text)}
    mended: list[Line] = []
    for line in lines:
        first = _FIRST_HALF.search(mended[-1].text[-40:]) if mended and not line.opens else None
        second = _SECOND_HALF.match(line.text)
        if first and second and not line.heading and len(mended[-1].text) < 1000:
            before = mended[-1].text
            joined = before[:-1] if _is_one_word(first[0], second[1], spellings) else before
            mended[-1] = mended[-1]._replace(text=joined + second[0])
            line = line._replace(text=line.text[second.end() :].lstrip())
        if line.text:
            mended.append(line)
    return mended


def _is_one_word(first: str, second: str, spellings: set[str]) -> bool:
    """The book's own spelling elsewhere decides, and failing that a dictionary."""
    if second[0].isupper() and not first.isupper():
        return False
    first, second = first.lower(), second.lower()
    if f"{first}-{second}" in spellings:
        return False
    if first + second in spellings or first + second in _english():
        return True
    return not (second in _english() and (first in _english() or first in ("non", "sub", "re")))


@cache
def _english() -> frozenset[str]:
    # Imported here because it is slow to load and most files cut no word.
    from spellchecker import SpellChecker

    return frozenset(SpellChecker())
