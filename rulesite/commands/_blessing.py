"""`check --bless`: writes expectations into a file, and tells its author what changed."""

from difflib import unified_diff
from pathlib import Path

from rules_text.errors import InputError
from rulesite.commands._rewriting import read, replace
from scenario_dsl.editing.blessed_file import blessed


def bless_file(file: str, *, rewrite: bool) -> str:
    """What to tell the author: the difference, and what was left alone or is in doubt.

    Raises `InputError` if the file cannot be written.
    """
    try:
        old = read(Path(file))
        new, remarks = blessed(old, file, rewrite=rewrite)
    except InputError as error:
        return f"{file}: Left alone: it cannot be run. {error.message}"
    if new != old:
        replace(Path(file), new)
    difference = unified_diff(old.splitlines(), new.splitlines(), file, file, n=2, lineterm="")
    said = (f"{file}:{remark.line}: {remark.title}: {remark.message}" for remark in remarks)
    return "\n".join((*difference, *said))
