"""`python -m rules_text.editions GAME FILE` remakes a game's shipped fingerprints."""

import argparse
from pathlib import Path

from rules_text.books import baseline, document_of, shipped_games
from rules_text.errors import InputError
from rules_text.model import Edition, Layer
from rules_text.readers import read_rulebook


def main() -> None:
    parser = argparse.ArgumentParser("python -m rules_text.editions", description=__doc__)
    parser.add_argument("game", choices=shipped_games())
    parser.add_argument("file", type=Path, help="the official text that the engine now follows")
    given = parser.parse_args()
    try:
        parsed = read_rulebook(given.file, given.game).parsed
    except InputError as error:
        parser.error(str(error))
    path = baseline.path_of(given.game, document_of(given.game, parsed.passages))
    edition = Edition("", Layer.OFFICIAL, parsed.passages)
    path.write_text(baseline.written(edition), encoding="utf-8", newline="\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
