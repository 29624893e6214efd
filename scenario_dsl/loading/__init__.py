"""From files to scenarios that have been checked and are ready to run."""

from scenario_dsl.loading.cases import SLOT as SLOT
from scenario_dsl.loading.cases import cells as cells
from scenario_dsl.loading.cases import is_divider as is_divider
from scenario_dsl.loading.cases import is_table_line as is_table_line
from scenario_dsl.loading.loader import MAX_ABILITIES as MAX_ABILITIES
from scenario_dsl.loading.loader import MAX_MISTAKES as MAX_MISTAKES
from scenario_dsl.loading.loader import MAX_PLAYERS as MAX_PLAYERS
from scenario_dsl.loading.loader import TOO_MANY_ABILITIES as TOO_MANY_ABILITIES
from scenario_dsl.loading.loader import TOO_MANY_PLAYERS as TOO_MANY_PLAYERS
from scenario_dsl.loading.loader import load as load
from scenario_dsl.loading.loader import loads as loads
from scenario_dsl.loading.loader import read_file as read_file
from scenario_dsl.loading.loader import read_stream as read_stream
from scenario_dsl.loading.loader import within_limit as within_limit
from scenario_dsl.loading.outside import OutsideCards as OutsideCards
from scenario_dsl.loading.scenario import Line as Line
from scenario_dsl.loading.scenario import Scenario as Scenario
from scenario_dsl.loading.scenario import ScriptPassage as ScriptPassage
from scenario_dsl.loading.scenario import Source as Source
from scenario_dsl.loading.scenario import Ways as Ways
from scenario_dsl.loading.scenario import at_least_one as at_least_one
from scenario_dsl.loading.scenario import cards_taken as cards_taken
from scenario_dsl.loading.scenario import expectation_lines as expectation_lines
from scenario_dsl.loading.scenario import named_rules as named_rules
from scenario_dsl.loading.scenario import script_lines as script_lines
from scenario_dsl.loading.scenario import titled as titled
