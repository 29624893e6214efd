"""Where `run` and `check` get their scenarios."""

import os
import sys
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from scenario_dsl import Scenario, load, loads
from scenario_dsl.loading.loader import read_stream

STANDARD_INPUT = "-"


def name_of(file: str) -> str:
    return "<stdin>" if file == STANDARD_INPUT else file


def scenarios_in(file: str) -> list[Scenario]:
    if file != STANDARD_INPUT:
        return load(file)
    name = name_of(file)
    return loads(read_stream(sys.stdin.buffer, name), file=name, folder=Path())


def files_under(paths: Iterable[str]) -> list[str]:
    """Each named file, and the scenario files at any depth in each folder, once and in order."""
    files: dict[Path, str] = {}
    for path in paths:
        for file in _files(path):
            files.setdefault(Path(file).absolute(), file)
    return list(files.values())


def _files(path: str) -> list[str]:
    if path == STANDARD_INPUT or not Path(path).is_dir():
        return [path]
    return [str(file) for file in sorted(found_in(Path(path), {".scenario"}))]


def found_in(folder: Path, suffixes: Container[str]) -> Iterator[Path]:
    """Files at any depth, less hidden ones and those of a virtual environment.

    Editors leave files such as .#a.scenario, and an environment holds the shipped library.
    """
    for parent, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        visible = (Path(parent, name) for name in files if not name.startswith("."))
        yield from (file for file in visible if file.suffix.lower() in suffixes)
