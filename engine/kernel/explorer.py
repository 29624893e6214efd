"""Finds every way a run can go, by replaying it with other answers.

The result is a graph: a fork for each open decision, a leaf for each finished run, and a join
wherever different answers have led to the same state, so that what follows is run only once.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, TypeVar

from engine.kernel.decisions import Decider, Decision
from engine.kernel.errors import LimitReached

A = TypeVar("A")
R = TypeVar("R")

MAX_RUNS = 2000
MAX_OPEN_DECISIONS = 60


@dataclass(eq=False)
class Fork:
    decision: Decision[Any]
    #: The label that `Branch.choose` gave each option, or else the options themselves.
    labels: Sequence[Any]
    chances: list[Fraction] | None
    children: dict[int, "Node"] = field(default_factory=dict)


@dataclass(eq=False)
class Join:
    children: dict[int, "Node"] = field(default_factory=dict)


Path = tuple[tuple[Fork, int], ...]


@dataclass(eq=False)
class Leaf(Generic[R]):
    result: R
    path: Path


Node = Fork | Join | Leaf[Any]


class TooManyBranches(LimitReached):
    def __init__(self, limit: str, forks: Sequence[Fork]) -> None:
        super().__init__(f"Too much is left open: the limit is {limit}.")
        #: The open decisions on the way to where the limit was reached.
        self.forks = forks


class _Rejoined(Exception):
    """This run has reached a state from which another has already gone on."""


class Branch(Decider):
    """One run's answers: those of `path`, then the first option of each new decision."""

    def __init__(self, path: Path = (), search: "_Search | None" = None) -> None:
        self.path = path
        self._search = search
        self._taken = 0
        self._landmarks = 0
        self._tip: tuple[Fork | Join, int] = path[-1] if path else (Join(), 0)

    def decide(self, decision: Decision[A]) -> A:
        return self.choose(decision, list)

    def choose(self, decision: Decision[A], label: Callable[[list[A]], Sequence[Any]]) -> A:
        """Decide, and if that makes a new fork, keep `label(options)` on it."""
        options = iter(decision.options())
        first = list(islice(options, 2))
        # A single option needs no fork, except in an `Order` that a later answer could make matter.
        if len(first) == 1 and not getattr(decision, "rests_on_open", False):
            return first[0]
        if self._taken == len(self.path):
            first += islice(options, MAX_RUNS - 1)
            self._fork(decision, first, label)
        index = self.path[self._taken][1]
        self._taken += 1
        return first[index] if index < len(first) else next(islice(options, index - 2, None))

    def _fork(
        self, decision: Decision[A], options: list[A], label: Callable[[list[A]], Sequence[Any]]
    ) -> None:
        chances = [c for option in options if (c := decision.chance(option)) is not None]
        fork = Fork(decision, label(options), chances or None)
        self._attach(fork)
        if self._search:
            self._search.add(self.path, fork)
        self.path += ((fork, 0),)
        self._tip = (fork, 0)

    def _attach(self, node: Node) -> None:
        parent, index = self._tip
        parent.children[index] = node

    def landmark(self) -> Hashable:
        self._landmarks += 1
        return (self.path[self._taken - 1] if self._taken else None, self._landmarks)

    def rejoin(self, landmark: Hashable, state: Callable[[], Hashable]) -> None:
        if not self._search or not self.path or self._taken < len(self.path):
            return
        if isinstance(landmark, tuple) and landmark[0] == self.path[-1]:
            return  # Nothing has been decided since, so no other run is in the same position.
        join = Join()
        earlier = self._search.joins.setdefault((landmark, state()), join)
        self._attach(earlier)
        if earlier is not join:
            raise _Rejoined
        self._tip = (join, 0)


class _Search:
    def __init__(self) -> None:
        self.todo: list[Path] = []
        self.joins: dict[Hashable, Join] = {}
        self._runs = 1

    def add(self, path: Path, fork: Fork) -> None:
        self._runs += len(fork.labels) - 1
        if self._runs > MAX_RUNS:
            raise TooManyBranches(f"{MAX_RUNS} branches", [*(f for f, _ in path), fork])
        if len(path) >= MAX_OPEN_DECISIONS:
            limit = f"{MAX_OPEN_DECISIONS} open decisions in a row"
            raise TooManyBranches(limit, [f for f, _ in path])
        self.todo += [(*path, (fork, index)) for index in range(len(fork.labels) - 1, 0, -1)]


def explore(run: Callable[[Branch], object]) -> Node:
    """Call `run` once for each way of answering the decisions that it puts to its branch."""
    search = _Search()
    branch = Branch((), search)
    root, _ = branch._tip
    while True:
        try:
            result = run(branch)
            branch._attach(Leaf(result, branch.path))
        except _Rejoined:
            pass
        if not search.todo:
            return root.children[0]
        branch = Branch(search.todo.pop(), search)


def bottom_up(root: Node) -> Iterator[Node]:
    """Every node once, each after all that lie under it."""
    seen: set[Node] = set()
    todo = [(root, False)]
    while todo:
        node, expanded = todo.pop()
        if expanded:
            yield node
        elif node not in seen:
            seen.add(node)
            todo.append((node, True))
            if not isinstance(node, Leaf):
                todo += [(child, False) for child in reversed(node.children.values())]


class Odds:
    """Reads an explored graph: the distinct outcomes, their chances and what leads to each."""

    def __init__(self, root: Node, outcome: Callable[[Any], Hashable]) -> None:
        """`outcome` gives a run's result a key, which is equal for results that count as one."""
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
