"""The habits that newcomers bring to this game's scenarios, and what to tell them."""

from scenario_dsl.syntax.explain import Teaching

TEACHING = Teaching({}, (), (), {})
