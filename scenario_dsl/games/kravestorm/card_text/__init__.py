"""From ability lines to the trees of card text, as worded. The engine's vocabulary checks them."""

from pathlib import Path

from scenario_dsl.games.kravestorm.card_text.abilities import (
    CardTextTransformer as CardTextTransformer,
)
from scenario_dsl.games.kravestorm.card_text.happenings import WOULD as WOULD
from scenario_dsl.games.kravestorm.card_text.lasting import NEGATIONS as NEGATIONS
from scenario_dsl.games.kravestorm.card_text.phrases import LINKS as LINKS
from scenario_dsl.games.kravestorm.card_text.phrases import POSSESSIONS as POSSESSIONS
from scenario_dsl.games.kravestorm.card_text.phrases import STATS as STATS
from scenario_dsl.games.kravestorm.card_text.phrases import ZONES as ZONES
from scenario_dsl.games.kravestorm.card_text.phrases import BoardCard as BoardCard
from scenario_dsl.games.kravestorm.card_text.phrases import Marked as Marked
from scenario_dsl.games.kravestorm.card_text.phrases import keyword_of as keyword_of
from scenario_dsl.games.kravestorm.card_text.phrases import position_of as position_of

#: happenings.lark extends rules of the other files, so it comes last.
_FILES = sorted(Path(__file__).parent.glob("*.lark"), key=lambda f: (f.stem == "happenings", f))
GRAMMAR = "".join(path.read_text(encoding="utf-8") for path in _FILES)
