"""Mutation testing: how many small faults in the engine does a game's library of rulings catch?

Run with: make mutants, or python benchmarks/mutants.py [--game GAME] [FILE]...

The faults are all that mutmut's operators can make, outside annotations and docstrings; equivalent
mutants count as survivors. Each is grafted on to the loaded module in a forked process, so no file
is written. Results cached before the fork would hide a mutant: clear or avoid caches in FILE.
"""

import gc
import os
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from pathlib import Path
from time import process_time
from types import FrameType, FunctionType, ModuleType
from typing import Any

import click
import libcst as cst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.mutators import mutation_operators

from engine.kernel import Note
from scenario_dsl import Scenario, run
from scenario_dsl.library import library
from scenario_dsl.table.registry import GAMES

ROOT = Path(__file__).resolve().parent.parent
KRAVESTORM = ["combat/attack", "combat/assignment", "combat/attack_damage", "combat/keywords"]
KRAVESTORM += ["rules/windows", "rules/triggers", "rules/resolution"]
GOAL = 0.9
#: For one scenario; the slowest in the library takes a small part of this.
CPU_SECONDS = 2

#: For each file and line, the scenarios that run it.
Reach = dict[tuple[str, int], set[int]]


class Ending(IntEnum):
    """What became of a mutant, as the exit status of its process."""

    SURVIVED = 0
    CRASHED = 1
    FAILED = 2
    UNWORDED = 3
    TIMED_OUT = -signal.SIGPROF


@dataclass(frozen=True)
class Mutant:
    kind: str
    line: int
    original: cst.CSTNode
    mutated: cst.CSTNode
    #: The top-level statement that holds it.
    top: cst.CSTNode
    #: A scenario that runs none of these lines cannot notice it. None if it acts on import.
    lines: range | None

    def source(self) -> str:
        return _code(self.top.deep_replace(self.original, self.mutated))

    def __str__(self) -> str:
        before, after = (" ".join(_code(node).split()) for node in (self.original, self.mutated))
        return f"{self.line}: {self.kind}: {before}  ->  {after}"


def _code(node: Any) -> str:
    return cst.Module([]).code_for_node(node)


def mutants(path: Path) -> Iterator[Mutant]:
    tree = MetadataWrapper(cst.parse_module(path.read_text("utf-8")))
    places, parents = tree.resolve(PositionProvider), tree.resolve(ParentNodeProvider)
    for node in _nodes(tree.module):
        for applies_to, kind, operator in mutation_operators:
            for mutated in operator(node) if isinstance(node, applies_to) else ():
                around = [node]
                while parents[around[-1]] is not tree.module:
                    around.append(parents[around[-1]])
                span = places[next(n for n in around if isinstance(n, cst.BaseStatement))]
                in_function = any(isinstance(n, cst.FunctionDef) for n in around)
                lines = range(span.start.line, span.end.line + 1) if in_function else None
                yield Mutant(kind, places[node].start.line, node, mutated, around[-1], lines)


def _nodes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    docstring = isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString)
    if not docstring and not isinstance(node, cst.Annotation):
        yield node
        for child in node.children:
            yield from _nodes(child)


def install(module: ModuleType, source: str) -> None:
    """Run a statement again, so that those who imported its names get the new behaviour too."""
    made: dict[str, Any] = {}
    postponed = getattr(vars(module).get("annotations"), "compiler_flag", 0)
    exec(compile(source, "<mutant>", "exec", postponed), vars(module), made)
    for name, new in made.items():
        old = vars(module).get(name)
        if not _graft(old, new):
            package = module.__name__.partition(".")[0]
            for other in [m for n, m in sys.modules.items() if n.partition(".")[0] == package]:
                if name in vars(other) and vars(other)[name] is old:
                    setattr(other, name, new)


def _graft(old: Any, new: Any) -> bool:
    """Change a function or class in place, and say whether it was one."""
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(old, part, getattr(new, part))
    elif isinstance(old, type) and isinstance(new, type):
        for name, member in vars(new).items():
            if not _graft(vars(old).get(name), member) and not name.startswith("__"):
                setattr(old, name, member)
    else:
        return False
    return True


def judge(scenario: Scenario) -> Ending:
    """As `rulesite check` does, and then word the steps of every branch."""
    result = run(scenario)
    if result.failures:
        return Ending.FAILED
    notes = [step.note for leaf in result._main.leaves for step in leaf.result.trace.steps]
    return Ending.SURVIVED if all(map(_can_be_worded, notes)) else Ending.UNWORDED


def _can_be_worded(note: Note) -> bool:
    """Not every lost fact raises: some would be read out to the table as "None" or "{card}"."""
    text = f"{note} {note.rules}"
    return "None" not in text and "{" not in text


def survey(scenarios: Sequence[Scenario], paths: Sequence[Path]) -> tuple[Reach, list[float]]:
    """Which lines each scenario runs, and how long it takes."""
    files, reach, seconds = set(map(str, paths)), defaultdict(set), []

    def tracer(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in files:
            return None
        reach[frame.f_code.co_filename, frame.f_lineno].add(len(seconds))
        return tracer

    for scenario in scenarios:
        start = process_time()
        sys.settrace(tracer)
        ending = judge(scenario)
        sys.settrace(None)
        if ending:
            raise click.ClickException(f'"{scenario.title}" fails with no mutant. Mend it first.')
        seconds.append(process_time() - start)
    return reach, seconds


def trial(module: ModuleType, mutant: Mutant, scenarios: Sequence[Scenario]) -> Ending:
    source = mutant.source()
    if child := os.fork():
        return Ending(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    ending = Ending.CRASHED
    try:
        install(module, source)
        ending = _first_kill(scenarios)
    finally:
        os._exit(ending)


def _first_kill(scenarios: Sequence[Scenario]) -> Ending:
    for scenario in scenarios:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        if ending := judge(scenario):
            return ending
    return Ending.SURVIVED


def trials(
    path: Path, scenarios: Sequence[Scenario], reach: Reach, seconds: Sequence[float]
) -> Iterator[tuple[Mutant, Ending]]:
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for mutant in mutants(path):
        reached = set(range(len(scenarios)))
        if mutant.lines:
            reached = {n for line in mutant.lines for n in reach.get((str(path), line), ())}
        quickest_first = [scenarios[n] for n in sorted(reached, key=seconds.__getitem__)]
        yield mutant, trial(module, mutant, quickest_first)


def _row(name: str, endings: Counter[Ending]) -> str:
    total = endings.total()
    score = f"{1 - endings[Ending.SURVIVED] / total:.1%}" if total else ""
    return (
        f"| {name} | {total} | {' | '.join(str(endings[ending]) for ending in Ending)} | {score} |"
    )


@click.command(help=__doc__)
@click.option("--game", default="kravestorm", type=click.Choice(list(GAMES)))
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(game: str, files: Sequence[Path]) -> None:
    paths = [file.resolve() for file in files]
    paths = paths or [ROOT / "engine" / "kravestorm" / f"{name}.py" for name in KRAVESTORM]
    scenarios = library(game)
    reach, seconds = survey(scenarios, paths)
    for path in set(map(str, paths)) - {file for file, _ in reach}:
        raise click.ClickException(f"No {game} scenario runs any line of {path}.")
    gc.freeze()  # Or each fork's first collection would copy the whole heap.
    endings: dict[Path, Counter[Ending]] = {path: Counter() for path in paths}
    for path in paths:
        for mutant, ending in trials(path, scenarios, reach, seconds):
            endings[path][ending] += 1
            if ending is Ending.SURVIVED:
                click.echo(f"{path.relative_to(ROOT)}:{mutant}")
    heads = [
        "file",
        "mutants",
        *(ending.name.lower().replace("_", " ") for ending in Ending),
        "killed",
    ]
    click.echo(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for path in paths:
        click.echo(_row(path.name, endings[path]))
    overall: Counter[Ending] = sum(endings.values(), Counter())
    click.echo(_row("all", overall))
    sys.exit(overall[Ending.SURVIVED] > (1 - GOAL) * overall.total())


if __name__ == "__main__":
    main()
