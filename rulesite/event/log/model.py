"""What the log holds. Nothing is overwritten: a change keeps what was there before."""

import json
import re
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Literal

UID = re.compile("[0-9a-f]{32}")
MAX_NUMBER = 999_999_999


@dataclass(frozen=True)
class Version:
    question: str
    #: In Markdown.
    answer: str
    #: Whose ruling it is.
    judge: str
    event: str
    tags: tuple[str, ...]
    #: The rules edition that was current, in words.
    edition: str
    #: In ISO 8601, at UTC.
    saved: str
    #: Its text, with the result written in as expectations.
    scenario: str
    #: A digest of each cited rule's official wording, if that had been imported.
    wording: dict[str, str] = field(default_factory=dict)
    withdrawn: bool = False
    #: Why it was amended, withdrawn or restored.
    note: str = ""
    #: Who saved this version, if not its judge.
    editor: str = ""
    #: What the engine said of the scenario then, in Markdown, and what that rested on.
    verdict: str = ""
    caveats: tuple[str, ...] = ()
    #: The result differs from the last version's, and the judge said that the answer still fits.
    confirmed: bool = False
    #: What may be wrong with it, if it was rescued from a damaged log.
    damage: str = ""

    @property
    def saved_by(self) -> str:
        return self.editor or self.judge

    @property
    def fingerprint(self) -> str:
        """Tells this version from others in any log. It covers only what a judge gave."""
        words = (self.question, self.answer, self.judge, self.event, self.tags, self.scenario)
        given = [*words, self.saved, self.withdrawn, self.note]
        return sha256(json.dumps(given).encode()).hexdigest()[:16]

    def repeats(self, other: "Version") -> bool:
        """Whether the two differ in nothing but their time, as when a form is sent twice."""
        return replace(self, saved=other.saved) == other


@dataclass(frozen=True)
class Ruling:
    game: str
    #: Tells it from every other ruling, in any log. A number does so only in one.
    uid: str
    #: Oldest first.
    versions: tuple[Version, ...]
    #: Its number; 0 if it has none yet.
    id: int = 0
    #: Its number in the log that it came from, if another ruling had that here.
    former: int = 0

    @property
    def current(self) -> Version:
        return self.versions[-1]


def official_edition(label: str) -> str:
    """A version's `edition`, if it was saved under the imported edition with this label."""
    return f"Official text, {label}"


SettingKind = Literal["cards", "readings"]
KINDS: tuple[SettingKind, ...] = ("cards", "readings")


@dataclass(frozen=True)
class Setting:
    """A card of the event's pool, or the reading that the head judge fixed for a rule question."""

    kind: SettingKind
    game: str
    name: str
    #: The definition, or the reading. Empty once it is removed or cleared.
    value: str
    #: The values that it had before, oldest first.
    earlier: tuple[str, ...] = ()

    @property
    def history(self) -> tuple[str, ...]:
        return (*self.earlier, self.value)

    def follows(self, other: "Setting") -> bool:
        """Whether it is the other, or what the other was changed into."""
        return self.history[: len(other.history)] == other.history


@dataclass
class Contents:
    """All of a log, or of an export."""

    rulings: list[Ruling] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    #: What could not be read, in sentences. Empty unless the log is damaged.
    lost: list[str] = field(default_factory=list)
