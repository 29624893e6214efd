"""An amount of Nekthar (12.5), as people put it in a cell."""

import re
from collections import Counter
from typing import NamedTuple

from scenario_dsl.cardlists.importing import BadRow, CardRow, whole_number
from scenario_dsl.syntax import key

_GENERIC = ("generic", "any", "nekthar")
#: A word with no bracket round it is a type of Nekthar only after a number, or "TBD" would be one.
_PART = re.compile(
    r"""(?:\ ?[+,&]\ ?|\ and\ |\ )? (?:
        [\[{(] (?:(?P<inside>\d{1,3}|[Xx])\b\ ?)? (?P<symbol>[A-Za-z]{3,20})? [\]})]
      | (?P<count>\d{1,3}(?!\d)|[Xx]\b)
        (?:\ ?[x×]\ ?(?=[A-Za-z])|\ (?=[A-Za-z]{3}))? (?P<word>[A-Z][a-z]{2,19}|(?i:brone|generic))?
      | (?P<bare>(?i:brone))
    ) (?:\ (?i:nekthar))? (?:\ ?[x×]\ ?(?P<times>\d{1,2}))?""",
    re.VERBOSE,
)
_NUMBER_AND_SYMBOL = re.compile(r"(\d+|X) ?[\[{(]([A-Za-z]{3,20})[\]})]")


class _Part(NamedTuple):
    #: A number, or "X".
    amount: str
    #: Empty if it is generic.
    kind: str


def nekthar(row: CardRow, name: str) -> str | None:
    """A row's figure, as the language writes it: "1 + 2 Brone"."""
    if not (cell := row.cell(name)):
        return None
    if (number := whole_number(cell)) is not None or key(cell) == "free":
        return str(number or 0)
    if either := _NUMBER_AND_SYMBOL.fullmatch(cell):
        count, kind = either.groups()
        ways = f"“{count} {kind}” or “{count} + 1 {kind}”"
        raise BadRow(f"Its {name}, “{cell}”, can be taken two ways. Write {ways}.")
    if not (parts := _parts(cell)):
        advice = "Write it as 2, X, 2 Brone, [Brone][Brone] or 1 + 2 Brone."
        raise BadRow(f"Its {name}, “{cell[:40]}”, is not an amount of Nekthar. {advice}")
    fixed: Counter[str] = Counter()
    for amount, kind in (part for part in parts if part.amount != "X"):
        fixed[kind] += int(amount)
    xs = [f"X {kind}" for amount, kind in parts if amount == "X"]
    words = xs + [f"{count} {kind}" for kind, count in sorted(fixed.items())]
    return " + ".join(map(str.strip, words))


def _parts(cell: str) -> list[_Part]:
    """None, unless they make up the whole cell."""
    found = list(_PART.finditer(cell[:200]))
    if "".join(each[0] for each in found) != cell or cell[0] in "+,&":
        return []
    # Two plain numbers are a decimal, a range or two costs; but a row of symbols is one cost.
    if sum(1 for each in found if (each["count"] or "").isdigit() and not each["word"]) > 1:
        return []
    parts = []
    for each in found:
        amount = each["inside"] or each["count"]
        kind = each["symbol"] or each["word"] or each["bare"] or ""
        if not (amount or kind):
            return []
        part = _Part((amount or "1").upper(), "" if key(kind) in _GENERIC else kind.title())
        parts += [part] * int(each["times"] or 1)
    return parts
