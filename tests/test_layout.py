"""The rules of the tree that import-linter's layers do not hold. docs/developing.md lists them."""

import ast
from collections import Counter
from functools import cache
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "rules_text", "rulesite", "scenario_dsl")
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
}
FOLDERS = {module for module, path in FILES.items() if path.name == "__init__.py"}
MOST_IN_A_FOLDER = 18
MOST_IN_A_CIRCLE = 8


def parent(module):
    return module.rpartition(".")[0]


def folder_of(module):
    return module if module in FOLDERS else parent(module)


@cache
def tree_of(module):
    return ast.parse(FILES[module].read_text(encoding="utf-8"))


def imports_of(module):
    """Each of our names that it imports, after the module that it is imported from."""
    for node in ast.walk(tree_of(module)):
        if isinstance(node, ast.ImportFrom) and node.module in FILES:
            yield from ((node.module, alias.name) for alias in node.names)


@pytest.fixture(scope="module")
def circles():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    reaches = {module: graph.find_upstream_modules(module) for module in graph.modules}
    found = {
        frozenset({module, *(other for other in reached if module in reaches[other])})
        for module, reached in reaches.items()
    }
    return [sorted(circle) for circle in found if len(circle) > 1]


def test_no_circle_of_imports_crosses_a_folder(circles):
    assert [circle for circle in circles if len(set(map(folder_of, circle))) > 1] == []


def test_no_circle_of_imports_is_large(circles):
    assert [circle for circle in circles if len(circle) > MOST_IN_A_CIRCLE] == []


def test_no_folder_is_crowded():
    sizes = Counter(map(folder_of, FILES))
    assert {folder: size for folder, size in sizes.items() if size > MOST_IN_A_FOLDER} == {}


def test_no_file_needs_an_underscore():
    assert [module for module in FILES if "._" in module.replace(".__main__", "")] == []


def test_each_folder_says_its_job():
    assert [folder for folder in FOLDERS if not ast.get_docstring(tree_of(folder))] == []


def is_closed_to(importer, folder):
    """A folder of folders has no names of its own: each thing in it is a layer."""
    is_inside = f"{importer}.".startswith(f"{folder}.")
    return not is_inside and not any(parent(other) == folder for other in FOLDERS)


def is_exported(name, folder):
    return any(imported == name for _, imported in imports_of(folder))


def reaches_past(importer, source, name):
    if source not in FOLDERS:
        is_public_name = source.endswith(".vocabulary")
        return is_closed_to(importer, parent(source)) and not is_public_name
    is_file = f"{source}.{name}" in FILES
    return is_file and is_closed_to(importer, source) and not is_exported(name, source)


def test_nothing_reaches_past_a_folders_exports():
    assert [
        f"{importer}: from {source} import {name}"
        for importer in FILES
        for source, name in imports_of(importer)
        if reaches_past(importer, source, name)
    ] == []
