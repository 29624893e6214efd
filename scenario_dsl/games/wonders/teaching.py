"""The habits that newcomers bring to this game's scenarios, and what to tell them."""

from scenario_dsl.syntax.explain import Hint, Hints

_OURS_AND_THEIRS = {
    ("wonder",): "creature minion unit kraver",
    ("spell",): "sorcery instant event",
    ("item",): "artifact equipment",
    ("energy",): "mana nekthar",
    ("power",): "strength atk",
    ("abyss",): "graveyard grave discard",
    ("deck",): "library",
    ("realm",): "lane row location",
    ("tapped",): "exhausted",
    ("destroy",): "kill",
    ("return",): "bounce",
    ("nullify",): "silence negate",
    ("plays", "play"): "cast summon",
    ("centre stones in realm",): "center",
    ("on defense",): "defence",
    ("expect",): "assert check verify",
}
_ELSEWHERE = (
    'Other keywords are defined outside chapter 4. Name one as keyword "Its name", and spell out '
    "its effect on a line such as: on attack: draw 1"
)
_LESSONS = (
    Hint(r"^@end turn\b", "A turn ends by itself after each action.", "To do nothing: Ana passes"),
    Hint(
        r"^P attacks @(?!in\b|with\b|for\b)",
        "An attack is made in a realm, with all of one's Wonders there.",
        "Write: Ana attacks in realm 2",
    ),
    Hint(r"^stones? @\d", "A stone lies in a realm.", "Write: stones in realm 1, 3"),
)
_PLACES = {
    "orbital": f"a type, a value such as power 3, attuned, deathstrike or flying. {_ELSEWHERE}",
    "add a stone": "an instruction, such as: draw 1, or destroy target enemy wonder here",
    "whenever": "a standing ability, such as: other friendly wonders here get +1 power",
    "the game continues": "a fact, such as: Ana has 2 stones, or rule 404.3.2(5)",
}

TEACHING = Hints.of(_OURS_AND_THEIRS, ("has", "rule", "in realm", "power"), _LESSONS, _PLACES)
