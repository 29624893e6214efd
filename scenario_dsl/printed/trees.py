"""Ways to look through, and to rebuild, any game's frozen trees."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from operator import is_
from typing import Any, TypeVar

from engine.kernel import If, Instruction, Modal, Steps, parts_of

T = TypeVar("T")


def with_children(tree: T, change: Callable[[Any], Any]) -> T:
    """The tree with each piece directly inside it changed, in the order of the text."""
    pieces: Any = tree
    if type(tree) is tuple:
        changed: Any = tuple(map(change, pieces))
        return tree if all(map(is_, changed, pieces)) else changed
    if not is_dataclass(tree) or isinstance(tree, type):
        return tree
    old = {field.name: getattr(tree, field.name) for field in fields(tree)}
    new = {name: piece for name, was in old.items() if (piece := change(was)) is not was}
    return replace(tree, **new) if new else tree


def swapped(tree: T, is_meant: Callable[[Any], bool], new: Any) -> T:
    """The tree with `new` in the place of each piece that is meant."""
    if is_meant(tree):
        instead: T = new
        return instead
    return with_children(tree, lambda piece: swapped(piece, is_meant, new))


def found_in(tree: object, kind: type[T]) -> list[T]:
    return [part for part in parts_of(tree) if isinstance(part, kind)]


def steps_of(text: Instruction) -> tuple[Instruction, ...]:
    """The instructions that it carries out one after another, or else itself."""
    in_turn = isinstance(text, Steps) and not getattr(text, "at_once", False)
    return text.parts if isinstance(text, Steps) and in_turn else (text,)


# A later sentence can go on with what an earlier one began, however deep that lies.


def _last_field(text: object) -> str | None:
    if isinstance(text, If) and text.otherwise:
        return "otherwise"
    if isinstance(text, Modal):
        return "options"
    return next((name for name in ("parts", "rows", "then") if hasattr(text, name)), None)


def trail(text: object) -> list[Any]:
    """The text, its last part, the last part of that, and so on."""
    name = _last_field(text)
    last = getattr(text, name) if name else None
    if type(last) is tuple:
        last = last[-1] if last else None
    return [text, *trail(last)] if is_dataclass(last) else [text]


def with_last(text: Any, old: object, new: object) -> Any:
    """The text with `new` in the place of `old`, which is on its trail."""
    if text is old:
        return new
    name = _last_field(text)
    assert name
    last = getattr(text, name)
    if type(last) is tuple:
        return replace(text, **{name: (*last[:-1], with_last(last[-1], old, new))})
    return replace(text, **{name: with_last(last, old, new)})
