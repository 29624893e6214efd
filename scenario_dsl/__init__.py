"""The scenario language: read scenarios, run them, and read the results.

The names below are public; the modules behind them are not.
"""

from rules_text.errors import InputError
from scenario_dsl.loader import load, loads
from scenario_dsl.results import Outcome, Result, run
from scenario_dsl.scenario import Scenario

__all__ = ["InputError", "Outcome", "Result", "Scenario", "load", "loads", "run"]
