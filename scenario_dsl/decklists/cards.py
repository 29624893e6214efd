"""The cards that some words may stand for: their counts, their names, and how many there are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenario_dsl.decklists.vocabulary import OUT, CardItem, Label, ListLine, Style, Terms

MAX_COUNT = 99

_N = "([0-9]+)"
_SPELT = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_SPELT.split(), 1)}
_OF = "(?:(?:cop(?:y|ies)|pcs)(?: of)? |of )?"
#: In each, the last group is the name and the one other that matches is the count.
COUNT_FIRST = re.compile(
    rf"(?:{_N}(?:[x×*][.:]? ?| [x×*] | ×| ?[-:] |[.)] | |(?-i:(?=[A-Z][a-z]{{2}})))"
    rf"|[x×] ?{_N} |[(\[]x?{_N}x?[)\]] ?){_OF}(.+)",
    re.I,
)
_SPELT_FIRST = re.compile(rf"({'|'.join(_NUMBERS)}) {_OF}(.+)", re.I)
#: In each, the first group is the name.
_COUNT_LAST = {
    Style.TIMES: re.compile(
        rf"(.+?)(?: ?[-:,])?(?:(?: [x*]| ?×) ?{_N}|(?-i:(?<=[a-z])x){_N}"
        rf"| {_N} ?(?:[x×]|cop(?:y|ies))| ?[(\[](?:[x×] ?{_N}|{_N} ?(?:[x×]|cop(?:y|ies)))[)\]])",
        re.I,
    ),
    Style.LAST: re.compile(rf"(.+?)(?: ?[(\[]{_N}[)\]]|(?: -|- |:| ?=| ?\.{{2,}}) ?{_N})"),
    Style.LOOSE: re.compile(rf"(.+) {_N}"),
}

#: A count in some way that we do not know: "Bog Brute (qty 2)".
_ONE_NUMBER = re.compile(r"([^\W\d]\D*[ :(])([0-9]{1,2})[ )]\D*")

_FINISH = (
    r"(?:non-?)?foils?|foiled|holo|etched|promo|prox(?:y|ies)|signed|borderless|showcase"
    r"|(?:alt|alternate|full|extended)[ -]art|(?:1st|first)[ ]ed(?:ition|\.)?|reprint"
)
_COLLECTOR = r"#?(?:[A-Za-z0-9]{2,5}-)?[0-9]{1,4}[a-z]?(?:/[0-9]+)?"
#: What shops and deck builders put after a name. None of it makes another card.
_PRINTING = re.compile(
    rf"""(?: \ ?\*[A-Za-z]{{1,6}}\* | \ ?\^[^^]*\^ | \ ?<[^<>]*> | \ ?\{{[^{{}}]*\}}
           | \ (?:-\ )?(?:[$€£]\ ?[0-9.,]+|[0-9.,]+\ ?[$€£])
           | \ ?[(\[](?i:{_FINISH}|f)[)\]]
           | \ ?\((?![IVX]+\))(?=[0-9]*[A-Z])[A-Z0-9]{{2,6}}(?:[-:\ ][0-9]+)?\)
           | \ ?\([a-z]{{1,4}}[0-9]{{1,2}}\)
           | (?<=[a-z])\ [A-Z]{{2,4}}[0-9]{{0,2}}-[A-Z]{{0,2}}[0-9]{{2,4}}
        )$""",
    re.VERBOSE,
)
_SET_AND_NUMBER = re.compile(
    rf"(?: ?[(\[][A-Za-z0-9]{{2,6}}[)\]]|(?<=[a-z]) [A-Z]{{2,4}}[0-9]{{0,2}}) {_COLLECTOR}$"
)
_SET_FIRST = re.compile(
    r"^(?:\[[A-Za-z0-9]{0,6}(?:[:# -]\w+)?\] ?|[A-Z]{2,4}[0-9]{0,2}-[A-Z]{0,2}[0-9]{2,4} )(?=\w)"
)
_TAG = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]]*)\])$| - ((?:(?! - )[^0-9])+)$")
_ASIDE = re.compile(rf"(?: -|,)? (?:#[0-9]+[a-z]?(?:/[0-9]+)?|[0-9]+/[0-9]+|{_FINISH})$", re.I)

_SEPARATOR = re.compile(r"( ?[,;|•·] ?| [/+&] | and |\. (?=[0-9]))")
_BRACKETED = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|\^[^^]*\^|"[^"]*"')
_NEXT_COUNT = re.compile(r"(?<=[a-z]{2}) (?=[0-9]{1,2}x? [^\W\d]{2})")
_AFTER_COUNT = re.compile(r"(?:(?<= [x×][0-9])|(?<= [x×][0-9]{2})) (?=[^\W\d]{2})")
_EPITHET = re.compile(r"(?:the|of|who) |.* of ", re.I)


def one_card(line: ListLine, words: str, terms: Terms) -> list[CardItem]:
    """Each way to take the words as copies of one card. Which are likely is for the list to say."""
    whole = _with_bare_name(CardItem(line, words), terms, counted=False)
    if whole.marked and words.startswith('"') and f'"{whole.name}"' in words:
        return [whole]
    found = []
    if first := COUNT_FIRST.fullmatch(words):
        if re.match(r"[-+/.,] ?[0-9]|or [0-9]", first[4]):
            raise line.error("Which number is this card's count?")
        found.append(_counted(CardItem(line, first[4]), count_in(first), Style.FIRST, terms))
    elif re.match(r"[0-9]+[-+/.,][0-9]+ ", words):
        raise line.error("A count must be one whole number.")
    elif spelt := _SPELT_FIRST.fullmatch(words):
        found.append(_counted(CardItem(line, spelt[2]), number(spelt[1]), Style.SPELT, terms))
    for style, pattern in _COUNT_LAST.items():
        if last := pattern.fullmatch(whole.name):
            count = int(next(filter(None, last.groups()[1:])))
            if style is Style.TIMES and found and found[0].copies == count:
                again = pattern.fullmatch(found[0].name)
                return [replace(found[0], name=again[1]) if again else found[0]]
            if style is Style.TIMES or count <= MAX_COUNT:
                found.append(_counted(replace(whole, name=last[1]), count, style, terms))
            break
    is_vague = all(card.style is Style.LOOSE for card in found)
    if is_vague and (middle := _counted_in_the_middle(line, words, terms)):
        return [middle]
    if not found and (inside := _ONE_NUMBER.fullmatch(f"{whole.spelling} ")):
        name = re.sub(r"\W*(?:\b(?:qty|quantity|count)\W*)?$", "", inside[1], flags=re.I)
        found.append(replace(whole, name=name, aside="", copies=int(inside[2]), style=Style.LOOSE))
    if all(card.style in (Style.LOOSE, Style.SPELT) for card in found):
        found.append(_with_bare_name(whole, terms, counted=True))
    return found


def _counted_in_the_middle(line: ListLine, words: str, terms: Terms) -> CardItem | None:
    """As in "Bog Brute x2 (KS1) 7", where the name ends at the count."""
    for style in (Style.TIMES, Style.LAST):
        if found := re.match(rf"{_COUNT_LAST[style].pattern}(?= )", words, re.I):
            rest = _with_bare_name(
                CardItem(line, f"name{words[found.end() :]}"), terms, counted=True
            )
            unknown = rest.name.removeprefix("name").strip()
            aside = f"({unknown}) {rest.aside}" if unknown else rest.aside
            rest = replace(rest, name=found[1], aside=aside, remarks=(*rest.remarks, unknown))
            return _counted(rest, int(next(filter(None, found.groups()[1:]))), style, terms)
    return None


def number(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)


def count_in(first: re.Match[str]) -> int:
    return int(first[1] or first[2] or first[3])


def in_a_cell(line: ListLine, name: str, count: int, terms: Terms) -> CardItem:
    return _counted(CardItem(line, name), count, Style.CELL, terms)


def checked(card: CardItem) -> CardItem:
    if not any(map(str.isalpha, card.name)) and not card.marked:
        raise card.line.error("This line has no card's name.")
    if card.copies > MAX_COUNT:
        raise card.line.error(f"A count may be at most {MAX_COUNT}. Is this part of the name?")
    return card


def _counted(card: CardItem, count: int, style: Style, terms: Terms) -> CardItem:
    name = _SET_FIRST.sub("", card.name)
    return _with_bare_name(replace(card, name=name, copies=count, style=style), terms, counted=True)


def _with_bare_name(card: CardItem, terms: Terms, *, counted: bool) -> CardItem:
    """Strips tags, remarks and the marks of a printing from the end of a card's name.

    Until the count is found, a number at the end may be the count, and stays.
    """
    name, labels, marked = card.name, list(card.labels), card.marked
    aside, remarks = card.aside, card.remarks
    while not name.endswith('"'):
        if end := (_SET_AND_NUMBER.search(name) if counted else None) or _PRINTING.search(name):
            if not counted and re.fullmatch(r" ?\((?:x[0-9]+|[0-9]+x)\)", end[0], re.I):
                break
            marked = True
        elif end := _ASIDE.search(name):
            aside = f"{end[0].strip(' ,-')} {aside}"
        elif end := _TAG.search(name):
            tag = end[1] or end[2] or end[3] or ""
            if not counted and re.fullmatch(r"[x×]? ?[0-9]+ ?(?:[x×]|cop(?:y|ies))?", tag, re.I):
                break
            if found := list(_labels_in(tag, terms)):
                labels, marked = [*labels, *found], True
            else:
                remarks += (tag,)
                if end[3]:  # What follows a dash may be part of the name, and so stays.
                    break
                if end[1]:
                    aside = f"({tag}) {aside}"
        if not end or not end.start():
            break
        name = name[: end.start()]
    if quoted := re.fullmatch(r'"((?:[^"]|"[^"]*")+)"', name):
        name, marked = quoted[1], True
    return CardItem(
        card.line, name.strip(), card.copies, card.style, (*labels,), aside.strip(), remarks, marked
    )


def _labels_in(tag: str, terms: Terms) -> Iterator[Label]:
    """A deck builder's tag may hold several, with flags: "Maybeboard{noDeck},Removal"."""
    found = [terms.label(each) for each in re.sub(r"\{\w*\}", "", tag).split(",")]
    yield from filter(None, found)
    if "{nodeck}" in tag.lower() and not any(label and label.part for label in found):
        yield Label(OUT)


def divisions(line: ListLine, words: str, terms: Terms) -> list[list[str]]:
    """Each way to divide the words between cards, the likeliest first.

    A comma between two counts parts two cards. Any other may be inside a name.
    """
    hidden = _BRACKETED.sub(lambda found: "_" * len(found[0]), words)
    cuts = [found.span() for found in _SEPARATOR.finditer(hidden)]
    if not cuts:
        leads = COUNT_FIRST.match(words)
        pattern, style = (_NEXT_COUNT, Style.FIRST) if leads else (_AFTER_COUNT, Style.TIMES)
        pieces = _cut(words, [found.span() for found in pattern.finditer(hidden)])
        if len(pieces) == 1 or any(_style(line, piece, terms) is not style for piece in pieces):
            return [[words]]
        return [pieces] if len(pieces) > 2 else [pieces, [words]]
    pieces = _cut(words, cuts)
    styles = [_style(line, piece, terms) for piece in pieces]
    sure, unsure = [], []
    for place, cut in enumerate(cuts):
        after = pieces[place + 1]
        if not any(map(str.isalpha, after)) or _ASIDE.fullmatch(f" {after}") or terms.label(after):
            continue
        left, right = styles[place], styles[place + 1]
        is_beside_a_count = left in _COUNT_LAST or right in (Style.FIRST, Style.SPELT)
        if is_beside_a_count or (left is not Style.BARE and right is Style.TIMES):
            sure.append(cut)
        elif not _EPITHET.match(after):
            unsure.append(cut)
    ways = [sure, sure + unsure]
    if len(unsure) > 1:
        ways = [*reversed(ways), *(sure + [c for c in unsure if c != cut] for cut in unsure[:5])]
    return [_cut(words, sorted(way)) for way in (ways if unsure else [sure])]


def _cut(words: str, cuts: Sequence[tuple[int, int]]) -> list[str]:
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(words)]
    pieces = (words[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [piece.removeprefix("and ") for piece in pieces]


def _style(line: ListLine, words: str, terms: Terms) -> Style:
    return one_card(line, words, terms)[0].style
