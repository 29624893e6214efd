"""Which library rulings apply a rule.

Finding out means running the whole library, so the answer is kept in the data folder, under a
name that changes with the library and with the code that runs it.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from rules_text.model.citations import covers, holder
from scenario_dsl import Scenario, load, run
from scenario_dsl.library import LIBRARY, has_engine, library_files

_FORMAT = 3
_PACKAGES = (LIBRARY.parent, LIBRARY.parent.with_name("engine"))
_SOURCES = {".py", ".lark", ".scenario", ".cards"}
_WORD = re.compile(r"\w+(?:\.\w+)*(?:\([\w-]+\))?")


@dataclass(frozen=True, slots=True)
class Application:
    title: str
    question: str
    cited: list[str]  # by its trace, on any branch
    deciding: list[str]
    named: list[str]  # the cited rules that its author wrote down
    other_reading: bool  # it picks a reading of a rule question
    demonstrates: list[str]  # the card notes that it names, if it passes


class Applications:
    """One game's library, by the rules that each trace cites."""

    def __init__(self, rulings: Iterable[Application] = ()) -> None:
        self._citing: dict[str, list[Application]] = {}
        self._demonstrating: dict[str, list[Application]] = {}
        for ruling in rulings:
            for note in ruling.demonstrates:
                self._demonstrating.setdefault(note, []).append(ruling)
            for rule in ruling.cited:
                self._citing.setdefault(rule, []).append(ruling)

    def demonstrating(self, note: str) -> list[Application]:
        return self._demonstrating.get(note, [])

    def applying(self, citation: str, title: str) -> list[Application]:
        """Those that cite a rule or anything under it, the most to the point first."""
        rules = {rule for rule in self._citing if covers(citation, rule)}
        found = {ruling.title: ruling for rule in sorted(rules) for ruling in self._citing[rule]}
        topic = _telling_words(title)
        notes = (note for note in self._demonstrating if citation in (note, holder(note)))
        shown = {ruling.title: ruling for note in notes for ruling in self._demonstrating[note]}
        others = (ruling for ruling in found.values() if ruling.title not in shown)
        return [
            *shown.values(),
            *sorted(others, key=lambda ruling: _distance(ruling, rules, topic)),
        ]


def _distance(ruling: Application, rules: set[str], topic: set[str]) -> tuple[int, ...]:
    """A ruling is about a rule that it names, turns on or speaks of; a short one shows it best."""
    return (
        rules.isdisjoint(ruling.named),
        ruling.other_reading,
        rules.isdisjoint(ruling.deciding),
        -len(topic & _telling_words(f"{ruling.title} {ruling.question}")),
        len(ruling.cited),
    )


def _telling_words(text: str) -> set[str]:
    """The first five letters of each longer word, so that "attacks" meets "attacker"."""
    return set(re.findall(r"\b\w{5}", text.lower()))


class InAction:
    """Safe to share between threads."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "cache"
        self._paths: dict[str, Path] = {}
        self._known: dict[str, Applications] = {}
        self._building = Lock()

    def if_ready(self, game: str) -> Applications | None:
        if not has_engine(game):
            return Applications()
        if game not in self._known:
            # If it is missing, or anything but what was stored, it will be built again.
            with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
                stored = json.loads(self._path(game).read_bytes())
                if stored["digest"] == _digest(game, stored["rulings"]):
                    self._known[game] = Applications(
                        Application(**fields) for fields in stored["rulings"]
                    )
        return self._known.get(game)

    def wait_for(self, game: str) -> Applications:
        with self._building:
            if known := self.if_ready(game):
                return known
            rulings = [_ruling(scenario) for path in library_files(game) for scenario in load(path)]
            self._known[game] = Applications(rulings)
            with suppress(OSError):  # A folder that cannot be written only costs the next start.
                self._store(game, rulings)
            return self._known[game]

    def _path(self, game: str) -> Path:
        if game not in self._paths:
            self._paths[game] = self._folder / f"in-action.{game}.{_content_key()}.json"
        return self._paths[game]

    def _store(self, game: str, rulings: list[Application]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for outdated in self._folder.glob(f"in-action.{game}.*.json"):
            if outdated != self._path(game):  # Another worker may be reading that one.
                outdated.unlink(missing_ok=True)
        with TemporaryDirectory(dir=self._folder) as drafts:
            draft = Path(drafts) / "draft"
            fields = [asdict(ruling) for ruling in rulings]
            stored = {"format": _FORMAT, "digest": _digest(game, fields), "rulings": fields}
            draft.write_text(json.dumps(stored), encoding="utf-8")
            draft.replace(self._path(game))


def _digest(game: str, rulings: object) -> str:
    return sha256(json.dumps([game, rulings]).encode()).hexdigest()[:16]


def _ruling(scenario: Scenario) -> Application:
    result = run(scenario)
    return Application(
        title=scenario.title,
        question=scenario.question or "",
        cited=sorted(result.cited),
        deciding=result.outcomes[0].rules,
        named=sorted(result.cited.intersection(_WORD.findall(scenario.text))),
        other_reading=bool(scenario.readings),
        demonstrates=list(scenario.demonstrates) if result.passed else [],
    )


def _content_key() -> str:
    digest = sha256(str(_FORMAT).encode())
    for package in _PACKAGES:
        for path in sorted(package.rglob("*")):
            if path.suffix in _SOURCES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
