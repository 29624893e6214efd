"""The scenario language: read scenarios, run them, and read the results.

The names below are public; the modules behind them are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["InputError", "Outcome", "Result", "Scenario", "load", "loads", "run"]

# Each name is imported on first use, because pytest loads this package's plugin on every run.
if TYPE_CHECKING:
    from rules_text.errors import InputError
    from scenario_dsl.loading import Scenario, load, loads
    from scenario_dsl.running import Outcome, Result, run
else:
    _HOMES = {
        "InputError": "rules_text.errors",
        **dict.fromkeys(("Scenario", "load", "loads"), "scenario_dsl.loading"),
        **dict.fromkeys(("Outcome", "Result", "run"), "scenario_dsl.running"),
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
