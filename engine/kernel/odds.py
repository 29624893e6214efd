"""Reads an explored graph: the distinct outcomes, their chances and what leads to each."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from engine.kernel.explorer import Fork, Join, Leaf, Node, Path, bottom_up


class Odds:
    def __init__(self, root: Node, outcome: Callable[[Any], Hashable]) -> None:
        """`outcome` says of a run's result which others it is the same as."""
        self._root = root
        self._nodes = list(bottom_up(root))
        self.leaves = [node for node in self._nodes if isinstance(node, Leaf)]
        self._reach: dict[Node, dict[int, Fraction]] = {}
        self._shape: dict[Node, int] = {}
        numbers: dict[Hashable, int] = {}
        shapes: dict[Hashable, int] = {}
        for node in self._nodes:
            if isinstance(node, Leaf):
                number = numbers.setdefault(outcome(node.result), len(numbers))
                self._reach[node] = {number: Fraction(1)}
                self._shape[node] = shapes.setdefault(number, len(shapes))
                continue
            self._reach[node] = self._combined(node)
            under = tuple(self._shape[child] for child in node.children.values())
            differ = len(set(under)) > 1
            # Luck that decides who chooses makes a difference, even if they can choose alike.
            chooser = str(node.decision.chooser) if isinstance(node, Fork) else None
            shape = (under, chooser, tuple(getattr(node, "chances", None) or ()))
            self._shape[node] = shapes.setdefault(shape, len(shapes)) if differ else under[0]
        self._numbers = numbers

    def _combined(self, node: Fork | Join) -> dict[int, Fraction]:
        chances = node.chances if isinstance(node, Fork) else None
        reach: dict[int, Fraction] = {}
        for index, child in node.children.items():
            for number, chance in self._reach[child].items():
                so_far = reach.get(number, 0)
                reach[number] = (
                    so_far + chances[index] * chance if chances else max(chance, Fraction(so_far))
                )
        return reach

    def chances(self) -> dict[Hashable, Fraction]:
        """Each outcome's chance over the dice, given the choices that favour it."""
        return {key: self._reach[self._root][number] for key, number in self._numbers.items()}

    def route(self, outcome: Hashable) -> tuple[Path, Leaf[Any]]:
        """The likeliest way to an outcome, and the leaf at its end."""
        number, node = self._numbers[outcome], self._root
        path: Path = ()
        while not isinstance(node, Leaf):
            chances = node.chances if isinstance(node, Fork) else None
            odds = {
                index: self._reach[child].get(number, 0) * (chances[index] if chances else 1)
                for index, child in node.children.items()
            }
            index = max(odds, key=odds.__getitem__)
            if isinstance(node, Fork):
                path += ((node, index),)
            node = node.children[index]
        return path, node

    def matters(self, fork: Fork) -> bool:
        """Whether the answer given at a fork makes any difference to the outcome."""
        return len({self._shape[child] for child in fork.children.values()}) > 1

    def first_that_matters(self) -> tuple[Path, Fork] | None:
        """The first fork whose answer makes a difference, and a way to it."""
        node = self._root
        path: Path = ()
        while not isinstance(node, Leaf):
            if isinstance(node, Fork):
                if self.matters(node):
                    return path, node
                path += ((node, 0),)
            node = node.children[0]
        return None

    def bounds(self, holds: Callable[[Any], bool]) -> tuple[Fraction, Fraction]:
        """The least and the greatest chance of something, over all that players could choose."""
        low: dict[Node, Fraction] = {}
        high: dict[Node, Fraction] = {}
        for node in self._nodes:
            if isinstance(node, Leaf):
                low[node] = high[node] = Fraction(holds(node.result))
            elif isinstance(node, Fork) and node.chances:
                for bound in (low, high):
                    parts = (node.chances[i] * bound[child] for i, child in node.children.items())
                    bound[node] = sum(parts, Fraction(0))
            else:
                low[node] = min(low[child] for child in node.children.values())
                high[node] = max(high[child] for child in node.children.values())
        return low[self._root], high[self._root]
