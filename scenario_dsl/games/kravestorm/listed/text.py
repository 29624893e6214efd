"""A Kravestorm card's paragraphs (7.5), from a row that may keep each kind in its own column."""

import re
from collections.abc import Iterator, Sequence

from engine.kravestorm.vocabulary import SOMA as SOMA_KEYWORDS
from engine.kravestorm.vocabulary import Keyword
from scenario_dsl.cardlists.importing import TEXT, BadRow, CardRow, paragraphs, type_parts
from scenario_dsl.syntax import key

SOMA, KEYWORDS, HOST = "Soma", "Keywords", "Attach to"
ETHOS, ETHOS_TYPE = "Ethos", "Ethos Type"
_CATEGORIES = {
    "Deployment Ethos": "deployment ethos, deploy ethos, ethos deployment, deployment, on deploy",
    "Permanent Ethos": "permanent ethos, ethos permanent, permanent",
    "Attack Ethos": "attack ethos, ethos attack, on attack",
    "Defense Ethos": "defense ethos, defence ethos, ethos defense, ethos defence",
}
#: The columns whose heading a card prints before their text.
_LABELLED = {
    **_CATEGORIES,
    "Attack Side Effect": "attack side effect, attack side effects, side effect, side effects",
    "Gamma": "gamma, gamma text, gamma ability, gamma effect",
}
HEADINGS = {
    HOST: "attach to, attaches to, attached to",
    SOMA: "soma, somas, soma keywords",
    KEYWORDS: "keyword, keywords",
    ETHOS_TYPE: "ethos type, ethos category, ethos kind, ethos timing, type of ethos",
    ETHOS: "ethos, ethos text, ethos effect, ethos ability",
    TEXT: "whisper mode, whisper box, whisper effect",
    **_LABELLED,
}
RULES_WORDS = re.compile(
    rf"(?i)[↶⬡]|\[brone\]|\b({'|'.join(Keyword)}|deals? \w+|draws? \w+|discards? \w+|target \w+"
    r"|heal \w+|destroy \w+|bury \w+|burn \w+|negate \w+|exhaust \w+|forecast|hijack|whenever"
    r"|ethos|damage|hp|can.?n?o?t|your \w+|this \w+|costs? \w+|enters? \w+|gains? \w+)\b"
    r"|\+\d"
)
_LABEL = r"\W{0,2}(?:soma|gamma|(?:attack )?side effects?|\w+ ethos)\W{0,3}[:–—]"
_OPENINGS = f"{_LABEL}|↶"
_CATEGORY = re.compile(r"(?i)(deploy)(?:ment)?|(perm)anent|(att)ack|(def)en[cs]e")
_ATTACH = re.compile(r"(?i)\battach(?:es)? (?:[^.]{0,160}? )?to ([^.(]*)")


def paragraphs_of(row: CardRow, kind: str) -> list[str]:
    general = _general(row, kind)
    ethos = list(_ethos(row, general))
    hosts = [_as_a_sentence(each) for each in row.paragraphs(HOST)]
    labelled = [
        each for label in _LABELLED for _, cell in row.cells(label) for each in _under(label, cell)
    ]
    soma = [each for _, cell in row.cells(SOMA) for each in _under(SOMA, _in_one_line(cell))]
    before, after = _not_in(general, [*hosts, *soma, *ethos]), _not_in(general, labelled)
    # Text with no label of its own would be taken to go on from a paragraph above it.
    whole = [*general, *before, *after] if _is_bare(general) else [*before, *general, *after]
    return [*whole, *_keywords(row, whole)]


def _is_bare(general: Sequence[str]) -> bool:
    return bool(general) and not _has_label(general[0])


def _has_label(paragraph: str) -> bool:
    return bool(re.match(_LABEL, paragraph, re.I))


def _in_one_line(cell: str) -> str:
    return re.sub(r"(?<![.,)])\n", ", ", cell).replace("\n", " ")


def _general(row: CardRow, kind: str) -> list[str]:
    cells = row.cells(TEXT)
    if kind == "whisper" and len(cells) == 2 and cells[0][1] != cells[1][1]:
        return [" ".join(cell.split()) for _, cell in cells]  # Each is a box (25.2.5).
    # Two columns, such as Text and Rules Text, may be copies of each other.
    distinct = {(column.number, cell): cell for column, cell in cells}
    return [each for cell in distinct.values() for each in paragraphs(cell, _OPENINGS)]


def _not_in(general: Sequence[str], own: Sequence[str]) -> list[str]:
    """A sheet may give the whole text in one column, and its parts again in others."""
    said = {key(each).rstrip(".") for each in general}
    return [each for each in own if key(each).rstrip(".") not in said]


def _as_a_sentence(host: str) -> str:
    return host if key(host).startswith("attach") else f"{HOST} {host}"


def _under(label: str, cell: str) -> list[str]:
    first, *rest = paragraphs(cell, _OPENINGS) or [cell]
    return [first if _has_label(first) else f"{label}: {first}", *rest]


def _category(words: str) -> str | None:
    found = _CATEGORY.fullmatch(re.sub(r"(?i) ?ethos|:", "", words))
    return list(_CATEGORIES)[found.lastindex - 1] if found and found.lastindex else None


def _ethos(row: CardRow, general: list[str]) -> Iterator[str]:
    """An Ethos Type goes before the Ethos of its number, or else before the `general` text."""
    texts = row.cells(ETHOS)
    types = [*row.cells(ETHOS_TYPE), *(pair for pair in texts if _category(pair[1]))]
    for column, cell in (pair for pair in texts if pair not in types):
        own = next((pair for pair in types if pair[0].number == column.number), None)
        if own:
            types.remove(own)
            yield from _typed(own[1], cell)
        elif len(texts) > 1 or any(map(_has_label, general)):
            yield from _under(ETHOS, cell)  # Bare, it would pass for more of the Ethos above it.
        else:
            yield from paragraphs(cell, _OPENINGS)
    for _, words in types:
        if not all(says(general, _category(each) or each) for each in type_parts(words)):
            bare = [at for at, each in enumerate(general) if not _has_label(each)]
            if not bare or len(types) > 1:
                raise BadRow(
                    f"Its Ethos Type is “{words[:40]}”, but no text is plainly that Ethos."
                )
            general[bare[0] : bare[0] + 1] = _typed(words, general[bare[0]])


def _typed(words: str, cell: str) -> list[str]:
    found = _under(_category(words) or f"{words} Ethos", cell)
    if not all(says(found, _category(each) or each) for each in type_parts(words)):
        raise BadRow(f"Its Ethos Type is “{words[:40]}”, but its Ethos does not say the same.")
    return found


def _keywords(row: CardRow, printed: Sequence[str]) -> Iterator[str]:
    """Such a column may be all that gives a card its keywords, or only an index to its text."""
    words = type_parts(row.cell(KEYWORDS))
    soma_lines = [each for each in printed if key(each).lstrip("*_").startswith("soma")]
    soma = [word for word in words if word.title() in SOMA_KEYWORDS]
    if new := [word for word in soma if not says(printed, word)]:
        yield f"{SOMA}: {', '.join(new)}"
    unclear = [word for word in soma if says(printed, word) and not says(soma_lines, word)]
    if others := unclear + [word for word in words if word not in soma and not says(printed, word)]:
        yield f"{KEYWORDS}: {', '.join(others)}"


def says(printed: Sequence[str], words: str) -> bool:
    return any(key(words) in key(paragraph) for paragraph in printed)


def host_in(printed: Sequence[str]) -> str | None:
    """What an Upgrade's text attaches it to: "capital", "kraver", or else its very words."""
    found = next(filter(None, map(_ATTACH.match, (each.lstrip("*_") for each in printed))), None)
    if not found:
        return None
    nouns = [noun for noun in ("capital", "kraver") if noun in key(found[1])]
    return nouns[0] if len(nouns) == 1 else found[1]
