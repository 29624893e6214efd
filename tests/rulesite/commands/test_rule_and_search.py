"""`rulesite rule` and `search`."""

import json

import pytest


def test_rule_shows_what_is_under_it_and_names_the_summary(cli):
    shown = cli("rule", "kravestorm", "CR", "15.1.").stdout
    assert "Model-written summary, not the official wording" in shown
    assert "15.1.6" in shown
    assert "15.10" not in shown


def test_official_wording_leads_and_stays_text(cli, import_wording, tmp_path):
    import_wording("Zebras [bold]win[/bold] :smile: ties.")
    for args in [("rule", "kravestorm", "1.1"), ("search", "kravestorm", "zebra")]:
        shown = cli(*args, "--data", tmp_path).stdout
        assert "edition invented" in shown
        assert shown.index("Zebras [bold]win[/bold] :smile: ties.") < shown.index("In plain words:")


@pytest.mark.parametrize(
    ("args", "route"),
    [
        (("rule", "kravestorm", "17.2.1"), "rules/17.2.1"),
        (("rule", "kravestorm", "17.99"), "rules/17.99"),
        (("search", "kravestorm", "hardened", "--limit", 3), "search?q=hardened&limit=3"),
        (("search", "kravestorm", "-1 hp"), "search?q=-1+hp"),
    ],
)
def test_json_is_the_same_as_the_routes(cli, client, args, route):
    assert json.loads(cli(*args, "--json").stdout) == client.get(f"/api/v1/kravestorm/{route}").json


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("rule", "kravestrom", "1.1"), "Did you mean"),
        (("rule", "kravestorm", "17.3.99"), "Nearest: 17.3 "),
        (("rule", "kravestorm", "29.1(peirce)"), "29.2(pierce)"),
        (("search", "kravestorm", "hand", "--limit", 0), "--limit"),
    ],
)
def test_unusable_input_exits_2_with_a_message(cli, args, message):
    told = cli(*args)
    assert (told.exit_code, told.stdout) == (2, "")
    assert message in told.stderr
    as_json = cli(*args, "--json")
    assert (as_json.exit_code, as_json.stderr) == (2, "")
    assert message in json.loads(as_json.stdout)["error"]["message"]


def test_finding_nothing_is_no_error(cli):
    result = cli("search", "kravestorm", "zzyzx")
    assert result.exit_code == 0
    assert "No rule matches" in result.stdout


def test_a_cache_that_cannot_be_written_is_named(cli, own_cache, caplog):
    own_cache.touch()
    result = cli("search", "redfaction", "hand")
    assert result.exit_code == 0
    assert f"cannot be written in {own_cache}" in caplog.text
