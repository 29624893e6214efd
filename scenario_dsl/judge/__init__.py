"""The judge page as one call: a text and an edit in, plain data out.

What `judge` gives is frozen dataclasses of strings, numbers and tuples. Nothing in it is worked out
later, so it can be sent to another process and drawn there by code that cannot run a scenario.
`page` makes the call, from the board `form`, each `result` with its `replay` and `picture`s, and
the `offers` of what could come next.
"""

from scenario_dsl.judge.form import BUTTONS as BUTTONS
from scenario_dsl.judge.form import MAX_TEXT_BYTES as MAX_TEXT_BYTES
from scenario_dsl.judge.form import TOO_LONG as TOO_LONG
from scenario_dsl.judge.form import Tap as Tap
from scenario_dsl.judge.form import check_length as check_length
from scenario_dsl.judge.page import JudgePage as JudgePage
from scenario_dsl.judge.page import MistakeView as MistakeView
from scenario_dsl.judge.page import PageEdit as PageEdit
from scenario_dsl.judge.page import judge as judge
from scenario_dsl.judge.result import OutcomeView as OutcomeView
from scenario_dsl.judge.result import ResultView as ResultView
from scenario_dsl.judge.result import result_view as result_view
from scenario_dsl.judge.typing_aids import matches as matches
from scenario_dsl.judge.typing_aids import preview as preview
