"""Takes invisible controls out of every page, whoever's text brought them in."""

import re

from flask import Blueprint, Response

from rulesite.reference.rulings import CONTROLS

blueprint = Blueprint("controls", __name__)

#: What a form sends back unseen stays whole, as it may name something that is stored.
_UNLESS_SENT_BACK = re.compile(rf'(<(?:button|input type="hidden") [^<>]*>)|{CONTROLS.pattern}')


@blueprint.after_app_request
def _without_controls(response: Response) -> Response:
    is_page = response.mimetype == "text/html" and not response.content_encoding
    if is_page and not response.direct_passthrough:
        page = response.get_data(as_text=True)
        if CONTROLS.search(page):
            response.set_data(_UNLESS_SENT_BACK.sub(lambda found: found[1] or "", page))
    return response
