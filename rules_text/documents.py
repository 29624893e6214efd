"""A game's documents: its rules and, for some, a set's release notes. Each has its own editions."""

from collections.abc import Iterable
from pathlib import Path

from rules_text.citations import covers
from rules_text.model import Edition, Kind, Passage
from rules_text.plain import About, about, shipped_games
from rules_text.store import NOTES, RULES, Document


def _about(game: str) -> About | None:
    return about(game) if game in shipped_games() else None


def document_names(game: str) -> tuple[str, ...]:
    said = _about(game)
    return (RULES, NOTES) if said and said.card_set else (RULES,)


def documents(data_dir: Path, game: str) -> list[Document]:
    return [Document(data_dir, game, name) for name in document_names(game)]


def document_of(game: str, passages: Iterable[Passage]) -> str:
    """The name of the document that has such passages."""
    has_cards = any(passage.kind is Kind.CARD for passage in passages)
    return NOTES if has_cards and NOTES in document_names(game) else RULES


def is_cumulative(game: str) -> bool:
    """Whether `growth` can put the game's editions in order."""
    said = _about(game)
    return bool(said and said.cumulative_chapter)


def growth(game: str, edition: Edition) -> int:
    """How much an edition has of what later ones only add to: cards, or keywords."""
    if not is_cumulative(game):
        return 0
    return len([*edition.cards()]) or keyword_count(game, (rule.id for rule in edition.rules()))


def keyword_count(game: str, rules: Iterable[str]) -> int:
    """Lettered rules come and go as a keyword is reworded, so they do not count."""
    chapter = about(game).cumulative_chapter
    return sum(covers(chapter, rule) and rule[-1].isdigit() for rule in rules)
