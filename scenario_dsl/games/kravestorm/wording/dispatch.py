"""The one door through which each kind of tree has the trees inside it worded."""

from functools import singledispatch


@singledispatch
def words(tree: object) -> str:
    """A piece of card text in the language. Reading the words gives the same tree."""
    raise NotImplementedError(tree)
