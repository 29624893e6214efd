"""Follows the tutorial as a reader would: saves its files, and runs its commands."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"(?ms)(?:this as `(?P<file>\S+)`:\n\n)?^```\w+\n(?P<body>.*?)^```$")


def pattern(shown):
    """Its words in order, with anything at all in place of `...`."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    return ".*".join(parts)


def run(command, folder):
    program, *arguments = shlex.split(command)
    return subprocess.run(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=folder,
        env={"RULESITE_DATA": str(folder / "data"), "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def test_the_tutorial_can_be_followed(tmp_path):
    (tmp_path / "rulings").mkdir()
    commands = 0
    for block in BLOCK.finditer(TUTORIAL):
        if block["file"]:
            (tmp_path / block["file"]).write_text(block["body"], encoding="utf-8")
            continue
        for step in re.split(r"(?m)^\$ ", block["body"])[1:]:
            command, _, shown = step.partition("\n")
            done = run(command, tmp_path)
            assert re.fullmatch(pattern(shown), " ".join(done.stdout.split())), done.stdout
            assert done.returncode == bool(re.search(r"[1-9] failed", shown)), done.stdout
            commands += 1
    assert commands == TUTORIAL.count("\n$ ")
