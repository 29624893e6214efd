"""The events, modifiers and instructions of printed text."""

from scenario_dsl.games.kravestorm.printed.verbs.durations import Duration as Duration
from scenario_dsl.games.kravestorm.printed.verbs.happenings import ATTACK_ENDS as ATTACK_ENDS
from scenario_dsl.games.kravestorm.printed.verbs.health import Unsaid as Unsaid
from scenario_dsl.games.kravestorm.printed.verbs.modifiers import Modifies as Modifies
from scenario_dsl.games.kravestorm.printed.verbs.moving import InTime as InTime
from scenario_dsl.games.kravestorm.printed.verbs.occasions import OWN_MOMENTS as OWN_MOMENTS
from scenario_dsl.games.kravestorm.printed.verbs.occasions import InPlace as InPlace
from scenario_dsl.games.kravestorm.printed.verbs.playing import PlayingReader as PlayingReader
from scenario_dsl.games.kravestorm.printed.verbs.playing import Symbols as Symbols
