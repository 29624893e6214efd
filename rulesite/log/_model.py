"""A ruling in the log. Nothing is overwritten: amending or withdrawing it adds a version."""

import re
from dataclasses import dataclass, field, replace

UID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Version:
    question: str
    #: In Markdown.
    answer: str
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
    #: Why it was amended or withdrawn.
    note: str = ""

    def repeats(self, other: "Version") -> bool:
        """Whether the two differ in nothing but their time, as when a form is sent twice."""
        return replace(self, saved=other.saved) == other


@dataclass(frozen=True)
class Ruling:
    game: str
    #: Tells it from every other ruling, in any log.
    uid: str
    #: Oldest first.
    versions: tuple[Version, ...]
    #: Its number in this log; 0 if it is not in it yet.
    id: int = 0

    @property
    def current(self) -> Version:
        return self.versions[-1]
