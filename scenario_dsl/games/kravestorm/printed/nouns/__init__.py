"""The objects, amounts and conditions of printed text, and what its pronouns refer to."""

from scenario_dsl.games.kravestorm.printed.nouns.amounts import DAMAGE as DAMAGE
from scenario_dsl.games.kravestorm.printed.nouns.amounts import DAMAGE_EVENTS as DAMAGE_EVENTS
from scenario_dsl.games.kravestorm.printed.nouns.amounts import STATS as STATS
from scenario_dsl.games.kravestorm.printed.nouns.amounts import Trait as Trait
from scenario_dsl.games.kravestorm.printed.nouns.conditions import negated as negated
from scenario_dsl.games.kravestorm.printed.nouns.context import ONE_AT_A_TIME as ONE_AT_A_TIME
from scenario_dsl.games.kravestorm.printed.nouns.context import PLAYERS as PLAYERS
from scenario_dsl.games.kravestorm.printed.nouns.context import Heading as Heading
from scenario_dsl.games.kravestorm.printed.nouns.context import Section as Section
from scenario_dsl.games.kravestorm.printed.nouns.context import Thing as Thing
from scenario_dsl.games.kravestorm.printed.nouns.context import is_anyone as is_anyone
from scenario_dsl.games.kravestorm.printed.nouns.context import is_plural as is_plural
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import Nominal as Nominal
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import Place as Place
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import Refinement as Refinement
from scenario_dsl.games.kravestorm.printed.nouns.objects import is_or_more as is_or_more
from scenario_dsl.games.kravestorm.printed.nouns.references import ORDINALS as ORDINALS
from scenario_dsl.games.kravestorm.printed.nouns.tenses import TenseReader as TenseReader
