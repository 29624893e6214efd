"""`python -m rules_text.editions GAME FILE` remakes a game's shipped fingerprints."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from rules_text.books.plain import shipped_games
from rules_text.editions import baseline
from rules_text.errors import InputError
from rules_text.importing import import_files


def main() -> None:
    parser = argparse.ArgumentParser("python -m rules_text.editions", description=__doc__)
    parser.add_argument("game", choices=shipped_games())
    parser.add_argument("file", type=Path, help="the official text that the engine now follows")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        try:
            [report] = import_files([given.file], Path(scratch), game=given.game, confirmed=True)
        except InputError as error:
            parser.error(str(error))
    path = baseline.path_of(given.game, report.document)
    path.write_text(baseline.written(report.edition), encoding="utf-8", newline="\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
