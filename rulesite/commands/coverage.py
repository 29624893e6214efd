"""`rulesite coverage`: the rules that a suite reaches, as a table, as JSON or as a page."""

from collections.abc import Iterable
from pathlib import Path

import click

from rules_text.books import about, plain_edition, shipped_games
from rules_text.errors import InputError
from rules_text.model import Passage
from rules_text.store import Rulebooks, check_game, current_differences
from rulesite.commands.options import command
from rulesite.commands.output import exit_status, print_error, print_json, save_report, say
from rulesite.folder_cards import folder_cards
from rulesite.suites import CardCoverage, Coverage, RuleStatus, ScenarioRun, Suite, suite_in
from rulesite.suites.coverage_page import coverage_page
from scenario_dsl.library import library_files


@command
@click.argument("game")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the rulebook, coloured by coverage, to this file.",
)
def coverage_command(
    game: str, paths: tuple[str, ...], html: Path | None, data: Path, as_json: bool
) -> None:
    """Show which rules the traces of passing scenarios cite, and which are left over.

    PATH is a scenario file or a folder of them. Without one, the shipped library is used.
    """
    check_game(game, shipped_games())
    if html and _is_input(html, paths):
        advice = "Give --html a file of its own, such as coverage.html."
        raise InputError(f"The page would be written over {html}.", suggestion=advice)
    suite = suite_in(
        game, paths or map(str, library_files(game)), folder_cards(data) if paths else None
    )
    coverage = Coverage(plain_edition(game), set(suite.citing()), itemised=about(game).itemised)
    cards = CardCoverage(game, plain_edition(game), suite)
    if html:
        title, differences = Rulebooks(data).book(game).title, current_differences(data, game)
        save_report(html, coverage_page(title, suite, coverage, cards, differences))
    if as_json:
        print_json(_report(game, suite, coverage, cards))
    else:
        _show(coverage, lists_left_over=about(game).cites_every_rule)
        if cards:
            _show_cards(cards)
        _show_suite(suite)
        if html:
            say(f"Saved {html}.")
    raise click.exceptions.Exit(exit_status(unusable=suite.errors, failed=suite.failed))


def _is_input(html: Path, paths: Iterable[str]) -> bool:
    """As in `--html *.scenario`, where the page's name was forgotten."""
    named = (Path(path).resolve() for path in paths)
    return html.suffix.lower() == ".scenario" or html.resolve() in named


def _report(game: str, suite: Suite, coverage: Coverage, cards: CardCoverage) -> dict[str, object]:
    places = {each: place for place, each in enumerate(suite.passed)}
    citing = {rule: [places[each] for each in ran] for rule, ran in suite.citing().items()}
    return {
        "game": game,
        "edition": coverage.edition.label,
        "passed": len(places),
        "scenarios": [each.as_json() for each in places],
        "unchecked": [each.as_json() for each in suite.unchecked],
        "failed": [each.as_json() for each in suite.failed],
        "errors": suite.errors_json(),
        "warnings": [each.as_json() | claim._asdict() for each, claim in suite.warnings()],
        "cites_every_rule": about(game).cites_every_rule,
        "counts": coverage.totals(),
        "left_over": [rule.id for rule in coverage.left_over()],
        "chapters": [
            {
                "id": chapter.id,
                "title": chapter.title,
                "counts": coverage.counts(rules),
                "rules": [_rule_report(coverage, rule, citing.get(rule.id, [])) for rule in rules],
            }
            for chapter, rules in coverage.chapters()
        ],
        **(_cards_report(cards, places) if cards else {}),
    }


def _rule_report(coverage: Coverage, rule: Passage, scenarios: list[int]) -> dict[str, object]:
    more = {"restates": rule.restates, "inert": rule.inert, "scenarios": scenarios}
    return {"id": rule.id, "title": rule.title, "status": coverage.status(rule), **more}


def _cards_report(cards: CardCoverage, places: dict[ScenarioRun, int]) -> dict[str, object]:
    return {
        "card_counts": {"built": len(cards.built()), "not_built": len(cards.not_built())},
        "note_counts": cards.counts(),
        "notes_left_over": [note.id for note in cards.left_over(cards.cards)],
        "cards": [
            {
                **vars(card),
                "notes": [
                    {**vars(note), "scenarios": [places[each] for each in note.scenarios]}
                    for note in card.notes
                ],
            }
            for card in cards.cards
        ],
    }


def _show_cards(cards: CardCoverage) -> None:
    not_built = cards.not_built()
    if left_over := cards.left_over([card for card in cards.cards if card.built is not False]):
        click.secho("\nNotes left over, apart from those of cards that are not built", bold=True)
        for note in left_over:
            click.echo(f"  {note.id}  {note.title}")
    if not_built:
        click.secho("\nCards not built", bold=True)
        click.echo(click.wrap_text("; ".join(card.name for card in not_built), 100, "  ", "  "))
    counts = (f"{count} {status.label.lower()}" for status, count in cards.counts().items())
    click.echo(f"\nCards: {len(cards.built())} built, {len(not_built)} not built.")
    click.echo(f"Notes: {', '.join(counts)}.")


def _show(coverage: Coverage, *, lists_left_over: bool) -> None:
    # The list comes first: it can be long, and the table should be what stays on the screen.
    if lists_left_over and (left_over := coverage.left_over()):
        click.secho("Left over", bold=True)
        for rule in left_over:
            main = f" (restates {rule.restates})" if rule.restates else ""
            click.echo(f"  {rule.id:<9} {rule.title}{main}")
        click.echo()
    click.secho(_row((s.label for s in RuleStatus), "Chapter"), bold=True)
    for chapter, rules in coverage.chapters():
        click.echo(_row(coverage.counts(rules).values(), f"{chapter.id} {chapter.title}"))
    click.secho(_row(coverage.totals().values(), "All"), bold=True)
    if not lists_left_over:
        click.echo("Not every rule of this game is meant to be cited. --json lists the others.")


def _row(cells: Iterable[object], label: str) -> str:
    return "".join(f"{cell:>{len(s)}}  " for s, cell in zip(RuleStatus, cells, strict=True)) + label


def _show_suite(suite: Suite) -> None:
    click.echo(
        f"\nScenarios: {len(suite.passed)} passed, {len(suite.failed)} failed. "
        "Only those that pass are counted."
    )
    for each in suite.unchecked:
        say(f"{each.place}: counted, but has no expectation: {each.title}")
    for each, claim in suite.warnings():
        say(f"{each.file}:{claim.line}: {each.title}: Warning: {claim.message}")
    for each in suite.failed:
        say(f"{each.place}: failed: {each.title}")
    for error in suite.errors:
        print_error(error)
