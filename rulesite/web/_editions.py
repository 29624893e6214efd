"""The pages that compare editions, and what other pages need for their warnings."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from rules_text.editions.drift import drift
from rulesite import _edition_warnings

blueprint = Blueprint("editions", __name__)


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(drift=drift, edition_warnings=_edition_warnings)
