"""Comparing trees of card text, each piece of which is equal only to itself."""

from dataclasses import fields, is_dataclass
from enum import Enum


def shape(tree):
    """Plain data that is equal for trees which are built alike, and that shows how they differ."""
    if is_dataclass(tree):
        given = ((field, getattr(tree, field.name)) for field in fields(tree))
        shapes = {field.name: shape(value) for field, value in given}
        defaults = {field.name: shape(field.default) for field in fields(tree)}
        return {type(tree).__name__: {k: v for k, v in shapes.items() if v != defaults[k]}}
    if isinstance(tree, tuple | list):
        return [shape(part) for part in tree]
    if isinstance(tree, frozenset):
        return sorted(map(shape, tree))
    # Words of different lists can be spelt alike, and True equals 1.
    return repr(tree) if isinstance(tree, Enum | bool) else tree
