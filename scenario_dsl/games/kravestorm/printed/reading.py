"""Reads a card's paragraphs in turn. One with an unread sentence is kept as `Unread`."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.kernel import Senseless
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardDefinition, CardType, Noun
from scenario_dsl import printed
from scenario_dsl.games.kravestorm.printed import abilities, reminders
from scenario_dsl.games.kravestorm.printed.card import CardReader
from scenario_dsl.games.kravestorm.printed.nouns import Heading, Section, Thing
from scenario_dsl.games.kravestorm.printed.verbs import Modifies
from scenario_dsl.printed import Unreadable, UnreadSentence, Word, with_name
from scenario_dsl.table import may_work_anywhere

_HERE = Path(__file__).parent
_GRAMMARS = [
    *sorted(_HERE.glob("nouns/*.lark")),
    *sorted(_HERE.glob("verbs/*.lark")),
    _HERE / "card.lark",
]
_SYMBOLS = {
    **dict.fromkeys(("↺", "⟲", "↩", "⤺", "[exhaust]", "[↶]"), "↶"),
    **dict.fromkeys(("⬢", "⎔", "⏣", "[d20]", "[roll]", "[roll d20]", "[⬡]"), "⬡"),
    "cardname": "~",
}
_NEKTHAR = re.compile(r"\[(?:[0-9]{1,2}|x|generic nekthar|(?:[0-9]{1,2} )?[^\W\d_]{3,})\]")
#: Other games' symbols, which are no type of Nekthar.
_FOREIGN = ("[tap]", "[untap]", "[mana]")
#: How a paragraph opens that goes on with the one before it.
_LEANS_BACK = re.compile(
    r"(•|\(|then|otherwise|x|where|activate|use this|excess|if (you|they) do|on (a|any|#)"
    r"|# (:|- #|\+ :|or \w+ :)) "
)
_GENDERED = {
    **dict.fromkeys(("he", "she", "him"), ("~",)),
    **dict.fromkeys(("his", "her"), ("~", "'s")),
    **dict.fromkeys(("himself", "herself"), ("itself",)),
}
_AFTER_AN_OBJECT = (".", ",", ")", "instead", "by", "to", "and", "for", "from", "into", "back")
_SHORT_NAME = re.compile(r"(?:the )?(.+?)(?:,| the | of | who ).*", re.IGNORECASE)
_PLURALS = (
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("us", "i"),
    ("man", "men"),
    ("", "es"),
    ("", "s"),
)


class Reader(CardReader):
    grammar = printed.Grammar(
        "kravestorm",
        [printed.ENGLISH, *_GRAMMARS],
        ("line", "aside"),
    )

    def __init__(self, card: CardDefinition, species: Collection[str]) -> None:
        self.card = card
        ordinary = {name for name in species if self._is_ordinary(name)}
        self.species_known = _spellings({"Avian", "Hominid", *species, *card.species} - ordinary)
        self.host_noun = Noun.KRAVER if card.type is CardType.UPGRADE else Noun.CAPITAL
        self.section, self.body = Section(self._usual_heading), v.Group(())
        self._before = card

    @property
    def _usual_heading(self) -> Heading:
        if self.card.type in abilities.ONE_TIME:
            return Heading.EFFECT
        return Heading.UNLABELLED if self.card.type is CardType.KRAVER else Heading.STANDING

    def _is_ordinary(self, name: str) -> bool:
        return all(word.stem in self.grammar.vocabulary for word in printed.words_of(name))

    def classes(self, word: Word) -> Collection[str]:
        if word.is_quotation:
            return ("QUOTATION",)
        is_own_word = word.text in self.grammar.vocabulary or word.text in _FOREIGN
        is_of_the_rules = word.text.strip("[]") in self.grammar.vocabulary - {
            "nekthar",
            "generic",
            "x",
            "any",
        }
        if _NEKTHAR.fullmatch(word.text) and not is_own_word and not is_of_the_rules:
            return ("SYMBOL",)
        types = {"brone", *(kind.lower() for kind, _ in self.card.cost.amounts)}
        return ("NEKTHAR_TYPE",) if word.text in types else super().classes(word)

    def unknown(self, word: Word) -> str:
        typed = self.typed(word)
        if typed.istitle() and word.start:
            return f"“{typed}” is not a word of the rules, and no card here has it as its Species."
        return f"“{typed}” is not a word that Rulesite knows on a card."

    def spellings(self, words: Sequence[Word]) -> list[list[Word]]:
        plain = [word._replace(text=_SYMBOLS.get(word.text, word.text)) for word in words]
        named = plain = _without_gender(plain) if self.card.type is CardType.KRAVER else plain
        for name in self._names():
            named = with_name(named, name, "~")
        ways = [named, plain] if self._is_ordinary(self.card.name) and named != plain else [named]
        for spelling in sorted(self.species_known, key=len, reverse=True):
            if spelling.split()[0][:3] in self.paragraph.casefold():
                ways = [with_name(way, spelling, "<species>") for way in ways]
        return ways

    def _names(self) -> list[str]:
        """Its name, its plural, and the short form by which "Vex, Queen of Ash" calls herself."""
        name = self.card.name
        names = [name, f"{name}s"]
        short = _SHORT_NAME.fullmatch(name)
        for each in (short[1], short[1].split()[-1]) if short else ():
            if not self._is_ordinary(each) and each.casefold() not in self.species_known:
                names.append(each)
        return names

    def begin_paragraph(self, words: Sequence[Word]) -> None:
        if self._follows_unread and _leans_back(words):
            raise Unreadable("This goes on from a paragraph that is unread.", words[0])
        self._follows_unread = False
        self.paragraph_number += 1
        if not (words and words[0].text == "("):
            with suppress(Unreadable):
                self._before = abilities.assembled(self.card, self.all_sections, whole=False)
        if self.goes_on(words):
            own = self.section.paragraphs | {self.paragraph_number}
            self.section = replace(self.section, paragraphs=own)
        else:
            kept = self.mentions if self.paid and not self.body.parts else ()
            self.begin(Section(self._usual_heading))
            self.mentions, self.deeds = self.mentions or kept, self.paid
        self.awaits_its_text = False

    def goes_on(self, words: Sequence[Word]) -> bool:
        if self.card.type is CardType.ACTION or self.awaits_its_text or not words:
            return True
        is_a_box = words[0].text == "•" and not printed.trees.found_in(self.body, v.Modal)
        return _leans_back(words) and not (is_a_box and self.card.type is CardType.WHISPER)

    _follows_unread = False

    def another_mode(self, later_bullet: None, instructions: v.Instruction) -> None:
        if self.card.type is CardType.WHISPER and not self.body.parts:
            self.plain_statement(instructions)
        else:
            super().another_mode(later_bullet, instructions)

    def check_reminder(self, words: Sequence[Word]) -> None:
        card = abilities.checked(self.card, self.all_sections, whole=False)
        reminders.check(words, card, self._before)

    def gains_text(self, quotation: Word) -> Modifies:
        """Quoted text is read as a card of its own, of the type that gains it."""
        text = self.typed(quotation)[1:-1].strip(" ,")

        def modifies(subject: Thing) -> v.Instruction:
            is_kraver = self.is_a(subject, Noun.KRAVER)
            bearer = CardDefinition(
                "\0", CardType.KRAVER if is_kraver else CardType.CAPITAL_UPGRADE
            )
            gained = read(bearer, [text], self.species_known.values())
            if unread := gained.text(v.Unread):
                raise Unreadable(unread[0].why, quotation)
            texts = [a for a in gained.abilities if not isinstance(a, v.EthosKeyword)]
            keywords = gained.keywords | {each.keyword for each in gained.text(v.EthosKeyword)}
            return v.Apply(subject, (*sorted(keywords), *map(v.Granted, texts)))

        return modifies

    def with_unread(self, unread: v.Unread) -> None:
        words = printed.words_of(unread.paragraph)
        self.paragraph_number += 1
        is_a_box = self.card.type is CardType.WHISPER and not _leans_back(words)
        if self.card.type is not CardType.ACTION:
            self.begin(Section(self._usual_heading))
        self.mentions, self._follows_unread = (), True
        unread = replace(
            unread,
            mode=1 if is_a_box else None,
            works_anywhere=may_work_anywhere(self.card.name, unread.paragraph),
        )
        heading = Heading.EFFECT if is_a_box else Heading.STANDING
        self.sections += (
            Section(heading, unread=unread, paragraphs=frozenset({self.paragraph_number})),
        )


def _spellings(species: Collection[str]) -> dict[str, str]:
    known = {name.casefold(): name for name in sorted(species)}
    for singular, name in list(known.items()):
        for ending, plural in _PLURALS:
            if singular.endswith(ending):
                known.setdefault(singular[: len(singular) - len(ending)] + plural, name)
    return known


def _leans_back(words: Sequence[Word]) -> bool:
    opening = " ".join("#" if word.number is not None else word.text for word in words[:4])
    return _LEANS_BACK.match(opening + " ") is not None


def _without_gender(words: list[Word]) -> list[Word]:
    """Only a Kraver's own text calls anyone "he" or "she", and then means that Kraver."""
    plain = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        is_an_object = following is None or following.text in _AFTER_AN_OBJECT
        texts = _GENDERED.get("him" if word.text == "her" and is_an_object else word.text)
        plain += [word._replace(text=text) for text in texts or (word.text,)]
    return plain


def read(
    card: CardDefinition, paragraphs: Sequence[str], species: Collection[str]
) -> CardDefinition:
    """The card, which has only its name, type and figures, with what its printed text gives it.

    `species` are those that any card at hand has. No other unknown word is taken for one.
    """
    refused: dict[int, v.Unread] = {}
    while True:
        reader = _after_all(Reader(card, species), paragraphs, refused)
        if not (late := _unfinished(reader, paragraphs)):
            return abilities.assembled(card, reader.all_sections, whole=True)
        if late.keys() <= refused.keys():
            why = next(iter(late.values())).why
            late = {n: _last_sentence(text, why) for n, text in enumerate(paragraphs, 1)}
        refused = late | refused


def _after_all(reader: Reader, paragraphs: Sequence[str], refused: dict[int, v.Unread]) -> Reader:
    for number, paragraph in enumerate(paragraphs, 1):
        try:
            if number in refused:
                raise UnreadSentence(refused[number])
            reader = reader.after_paragraph(paragraph)
        except UnreadSentence as stop:
            reader.paragraph = paragraph
            reader.with_unread(stop.unread)
    return reader


def _unfinished(reader: Reader, paragraphs: Sequence[str]) -> dict[int, v.Unread]:
    """The paragraphs of the first section that is at fault now that nothing more can follow."""
    sections = reader.all_sections
    for count, section in enumerate(sections, 1):
        try:
            card = abilities.checked(reader.card, sections[:count], whole=True)
            if len(card.text(v.Mode)) > 2:
                raise Unreadable("A Whisper has only two effect boxes (25.2.5).")
        except (Unreadable, Senseless) as fault:
            why = fault.why if isinstance(fault, Unreadable) else fault.message
            return {n: _last_sentence(paragraphs[n - 1], why) for n in section.paragraphs}
    return {}


def _last_sentence(paragraph: str, why: str) -> v.Unread:
    *_, sentence = [[Word("", 0, len(paragraph))], *printed.sentences(printed.words_of(paragraph))]
    return printed.unread(paragraph, sentence, Unreadable(why))
