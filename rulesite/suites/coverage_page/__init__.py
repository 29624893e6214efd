"""The rulebook coloured by a suite's coverage, as one HTML file with no script."""

from base64 import b64encode
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules_text.editions.differences import Differences
from rules_text.model.passages import Edition
from rulesite.reference.lookup import is_entry
from rulesite.reference.offline.file import with_palette
from rulesite.reference.wording import PLAIN_NOTICE
from rulesite.suites.card_coverage import CardCoverage
from rulesite.suites.coverage import Coverage, Status
from rulesite.suites.suite import Suite
from scenario_dsl.running.ruling_words import counted

_MARKS = {
    Status.CITED: "✓",
    Status.RESTATED: "=",
    Status.INERT: "○",
    Status.HEADING: "§",
    Status.LEFT_OVER: "✗",
}

_templates = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    Status=Status, MARKS=_MARKS, PLAIN_NOTICE=PLAIN_NOTICE, counted=counted, is_entry=is_entry
)


def coverage_page(
    title: str,
    edition: Edition,
    suite: Suite,
    drift: Differences,
    *,
    cards: CardCoverage | None = None,
    itemised: bool = False,
) -> bytes:
    """It holds only the plain edition, so it can be published, as from a CI job."""
    style = with_palette(__name__, "page.css")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    citing = suite.citing()
    page = _templates.get_template("page.html").render(
        title=title,
        edition=edition,
        suite=suite,
        citing=citing,
        coverage=Coverage(edition, set(citing), itemised=itemised),
        drift=drift,
        cards=cards,
        style=Markup(style),
        policy=f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; base-uri 'none'",
    )
    return page.encode(errors="replace")
