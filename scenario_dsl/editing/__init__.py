"""A scenario while it is being written: the board form, completion, formatting and blessing."""

from scenario_dsl.editing.changes import add as add
from scenario_dsl.editing.changes import add_lines as add_lines
from scenario_dsl.editing.changes import adopted as adopted
from scenario_dsl.editing.changes import blank as blank
from scenario_dsl.editing.changes import board_form as board_form
from scenario_dsl.editing.changes import cards_in as cards_in
from scenario_dsl.editing.changes import use as use
from scenario_dsl.editing.changes import with_readings as with_readings
from scenario_dsl.editing.completion import completions as completions
from scenario_dsl.editing.dependents import Change as Change
