"""Where `run` and `check` get their scenarios."""

import sys
from collections.abc import Iterable
from pathlib import Path

from rules_text.decoding import decode
from rules_text.errors import InputError
from scenario_dsl import Scenario, load, loads
from scenario_dsl.loader import MAX_FILE_BYTES

_STANDARD_INPUT = "-"


def name_of(file: str) -> str:
    return "<stdin>" if file == _STANDARD_INPUT else file


def scenarios_in(file: str) -> list[Scenario]:
    if file != _STANDARD_INPUT:
        return load(file)
    name = name_of(file)
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"A scenario file may have at most {MAX_FILE_BYTES:,} bytes.", file=name)
    return loads(decode(data, name), file=name, folder=Path())


def files_under(paths: Iterable[str]) -> list[str]:
    """Each named file, and the scenario files at any depth in each folder, once and in order."""
    files: dict[Path, str] = {}
    for path in paths:
        for file in _files(path):
            files.setdefault(Path(file).absolute(), file)
    return list(files.values())


def _files(path: str) -> list[str]:
    if path == _STANDARD_INPUT or not Path(path).is_dir():
        return [path]
    # Editors and macOS leave hidden files, such as .#a.scenario, beside the real ones.
    found = (file for file in Path(path).rglob("[!.]*") if file.suffix.lower() == ".scenario")
    return [str(file) for file in sorted(found) if not file.is_dir()]
