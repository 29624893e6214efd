"""The cards that can be added to the board: new ones, and those already defined somewhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count

from scenario_dsl.editing.card_form import CardForm
from scenario_dsl.editing.draft import BoardEntry, Draft, Edit, Edited, split_at_commas
from scenario_dsl.editing.form import Control, Group, SideForm, control_id
from scenario_dsl.syntax.words import Statement, Word, key, quote


class KnownCards:
    def __init__(self, document: Draft, spare_cards: Mapping[str, str]) -> None:
        self.document = document
        defined = {card.name: document.text_of(card) for card in document.cards.values()}
        self.cards = {**spare_cards, **defined}
        self._options: dict[tuple[str, ...], dict[str, str]] = {}

    def new(self, noun: str, properties: str) -> tuple[str, Edit]:
        names = (f"{noun} {number}" for number in count(1))
        name = quote(next(name for name in names if key(name) not in self.document.quoted))
        return name, self.document.defining(f"card {name}: {properties}")

    def reused(self, name: str) -> tuple[str, list[Edit]]:
        known = key(name) in self.document.cards
        return quote(name), [] if known else [self.document.defining(self.cards[name])]

    def options(self, types: Sequence[str]) -> dict[str, str]:
        """Each card of these types by name, with its properties."""
        if (kinds := tuple(types)) not in self._options:
            self._options[kinds] = self.options_where(
                lambda h: h.partition(",")[0].lower() in kinds
            )
        return self._options[kinds]

    def options_where(self, fits: Callable[[str], bool]) -> dict[str, str]:
        return {name: f"{name} ({head})" for name, head in self._heads.items() if fits(head)}

    @cached_property
    def _heads(self) -> dict[str, str]:
        firsts = (
            (name, self.cards[name].partition("\n")[0]) for name in sorted(self.cards, key=key)
        )
        return {name: first.rpartition('":')[2].strip() for name, first in firsts}


@dataclass(frozen=True)
class Zone:
    #: What the game's board lines call it, in their `what`.
    what: str
    title: str
    #: The new cards that can be added: their names and properties.
    new: Mapping[str, str] = field(default_factory=dict)
    #: The types of known card that fit, if not just those of the new ones.
    types: Sequence[str] = ()
    in_play: bool = False
    minor: bool = True
    #: Where order matters, the words for towards its start and towards its end.
    ways: Sequence[str] = ()
    #: How many unknown cards it holds when it has no line. None if it can hold none.
    unknown: int | None = None
    most: int | None = None
    #: The words that open its line, if they are not `what`.
    keyword: str = ""
    #: Its lines end in `on HOST`.
    attached: bool = False


class ZoneForm:
    """A game subclasses this to name its `CardSheet`, and to add to what a change does."""

    card_sheet: type[CardForm]
    #: The zones whose cards can have others attached.
    hosts: Sequence[str] = ()

    def __init__(self, side: SideForm, zone: Zone, shelf: KnownCards) -> None:
        self.document = side.document
        self.side = side
        self.zone = zone
        self.shelf = shelf
        self.id = control_id(side.id, zone.what)
        self.keyword = zone.keyword or zone.what
        self.lines = side.lines(zone.what)
        self.entries = [(line, item) for line in self.lines for item in self._listed(line)]

    def _listed(self, line: Statement) -> list[list[Word]]:
        words = line.words[len(self.keyword.split()) :]
        if self.zone.attached:
            ons = (i for i, w in enumerate(words) if w.kind == "word" and key(w.value) == "on")
            words = words[: max(ons)]
        while words and words[0].kind == "word":  # Such as "pile" or "empty".
            words = words[1:]
        return split_at_commas(words)

    # What a game may add

    def attachments(self, card: CardForm) -> list[Group]:
        return []

    def known_cards(self) -> dict[str, str]:
        """The shelf's cards that fit here."""
        new = self.zone.new.values()
        return self.shelf.options(self.zone.types or [text.partition(",")[0] for text in new])

    def ready_made(self) -> dict[str, dict[str, str]]:
        """Menus, by their labels, of entries that need no definition."""
        return {}

    def arriving(self) -> list[Edit]:
        """Whatever else must change for the zone to hold a card."""
        return []

    def leaving(self, card: CardForm) -> list[Edit]:
        """Whatever else must change when this card is removed."""
        return []

    # Groups

    def group(self) -> Group:
        zone = self.zone
        group = Group(self.id, "zone", zone.title, minor=zone.minor)
        for place, card in self.cards().items():
            group.groups.append(self._card(card, *self.entries[place]))
            group.groups[-1].controls += self._shifts(card.id, place)
        if zone.most is None or self.size() < zone.most:
            group.controls = self._adders(self.id, self._adding)
        if zone.unknown is not None:
            group.controls.append(self.unknown_cards("Unknown cards"))
        group.summary = ", ".join(card.title for card in group.groups)
        return group

    def cards(self) -> dict[int, CardForm]:
        """The named cards, by their place among the entries."""
        return {
            place: self.card_sheet(self.document, f"{self.id}.{place}", words, self.zone.in_play)
            for place, (_, words) in enumerate(self.entries)
            if _is_named(words)
        }

    def size(self) -> int:
        return sum(int(w[0].value) if w[0].kind == "number" else 1 for _, w in self.entries)

    def on_host(
        self, group_id: str, host: str, lines: Sequence[tuple["ZoneForm", Statement]]
    ) -> Group:
        """The cards that these lines attach to a host. A new one gets a line on this side."""
        group = Group(control_id(group_id, self.zone.what), "section", self.zone.title, minor=True)
        for zone, line in lines:
            for words in zone._listed(line):
                card_id = f"{group.id}.{len(group.groups)}"
                card = self.card_sheet(self.document, card_id, words, True)
                group.groups += [zone._card(card, line, words)]
        group.controls = self._adders(
            group.id, lambda name: self.side.new_line(f"{self.keyword} {name} on {host}")
        )
        group.summary = ", ".join(card.title for card in group.groups)
        return group

    def lines_on(self, host: CardForm) -> list[tuple["ZoneForm", Statement]]:
        return [(self, line) for line in self.lines if self._host(line) == host.placed]

    def _host(self, line: Statement) -> BoardEntry | None:
        """Of several that a name could mean, one in play on the side that is named, or on this."""
        for mention in self.document.mentions_in(line):
            meant = [card for card in self.document.placed if mention.may_mean(card)]
            side = mention.player or self.side.name
            return min(
                meant, default=None, key=lambda c: (c.zone not in self.hosts, c.player != side)
            )
        return None

    def _card(self, card: CardForm, line: Statement, words: list[Word]) -> Group:
        def removed(_: str) -> Edited:
            return self.document.edited(self._removing(line, words), *self.leaving(card))

        group = card.group()
        group.controls.append(Control(f"{card.id}.remove", "Remove", "button", removed))
        group.groups += self.attachments(card)
        return group

    # Controls

    def _shifts(self, group_id: str, place: int) -> list[Control]:
        document, entries = self.document, self.entries

        def swapped(other: int, _: str) -> Edited:
            one, two = entries[place][1], entries[other][1]
            edits = (document.replacing(a, document.typed(b)) for a, b in ((one, two), (two, one)))
            return document.edited(*edits)

        return [
            Control(control_id(group_id, way), f"Move {way}", "button", partial(swapped, other))
            for way, other in zip(self.zone.ways, (place - 1, place + 1), strict=False)
            if 0 <= other < len(entries)
        ]

    def _adders(self, group_id: str, placing: Callable[[str], Edit]) -> list[Control]:
        new = self.zone.new

        def add_new(noun: str, _: str) -> Edited:
            name, definition = self.shelf.new(noun, new[noun])
            return self.document.edited(definition, placing(name), *self.arriving())

        def reuse(name: str) -> Edited:
            quoted, definitions = self.shelf.reused(name)
            return self.document.edited(*definitions, placing(quoted), *self.arriving())

        def pick(entry: str) -> Edited:
            return self.document.edited(placing(entry), *self.arriving())

        controls = [
            Control(control_id(group_id, label), label, "menu", pick, None, entries, usual=True)
            for label, entries in self.ready_made().items()
            if entries
        ]
        controls += [
            Control(control_id(group_id, f"add {n}"), f"Add {n}", "button", partial(add_new, n))
            for n in new
        ]
        if options := self.known_cards():
            controls.append(
                Control(f"{group_id}.reuse", "Add a known card", "menu", reuse, None, options)
            )
        return controls

    def unknown_cards(self, label: str) -> Control:
        unknown = [words for _, words in self.entries if not _is_named(words)]
        assumed = 0 if self.lines else self.zone.unknown or 0

        def counted(value: str) -> Edited:
            text = f"{value} cards"
            edit = self.document.replacing(unknown[-1], text) if unknown else self._adding(text)
            return self.document.edited(edit)

        number = int(unknown[-1][0].value) if unknown else assumed
        return Control(f"{self.id}.unknown", label, "number", counted, number)

    # Edits

    def _adding(self, entry: str) -> Edit:
        if self.entries:
            last = self.entries[-1][1]
            # A bare count, as in `points 2`, needs its noun once it is part of a list.
            noun = "" if last[1:] or _is_named(last) else " cards"
            return self.document.appending(last, f"{noun}, {entry}")
        if self.lines:
            return self.document.replacing(self.lines[0].words, f"{self.keyword} {entry}")
        # The unknown cards that were assumed stay under the new one.
        assumed = self.zone.unknown
        rest = f", {assumed - 1} cards" if assumed and entry.startswith('"') else ""
        return self.side.new_line(f"{self.keyword} {entry}{rest}")

    def _removing(self, line: Statement, words: list[Word]) -> Edit:
        document, listed = self.document, self._listed(line)
        if len(listed) == 1:
            return document.deleting(line)
        return document.leaving_out(words, listed)


def _is_named(words: Sequence[Word]) -> bool:
    return any(word.kind == "quoted" for word in words)
