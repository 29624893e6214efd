"""Numbers in card text."""

import operator
from collections.abc import Callable

from engine.kernel.errors import LimitReached

#: Far above anything in a real game; it keeps a doubling loop from eating the memory.
MAX_AMOUNT = 1_000_000
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def holds_between(left: int, relation: str, right: int) -> bool:
    return _RELATIONS[relation](left, right)


def bounded(amount: int) -> int:
    if abs(amount) > MAX_AMOUNT:
        raise LimitReached(f"An amount has grown past {MAX_AMOUNT}, which is the limit.")
    return amount
