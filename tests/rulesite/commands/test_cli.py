import json
import re
import socket
import subprocess
import sys
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from rulesite.cli import main


@pytest.fixture
def cli(plain_data):
    def run(*args):
        environment = {"RULESITE_DATA": str(plain_data)}
        return CliRunner().invoke(
            main, list(map(str, args)), env=environment, catch_exceptions=False
        )

    return run


def test_help_lists_commands_by_their_typed_names(cli):
    listed = cli("--help").stdout.partition("Commands:")[2].split()
    assert {"import", "rule", "search", "serve"} <= set(listed)
    assert cli("archiving").exit_code == cli("output").exit_code == 2


def test_the_command_loads_no_heavy_library_of_its_own():
    code = "import sys, rulesite.cli; print({'flask', 'whoosh', 'rich'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "set()"
    )


def test_data_is_the_nearest_option_else_the_environment(cli, import_wording, tmp_path):
    import_wording("Zebras win ties.")
    rule = ("rule", "kravestorm", "1.1")
    assert "Zebras" in cli(*rule, "--data", tmp_path).stdout
    assert "Zebras" in cli("--data", tmp_path, *rule).stdout
    assert "Zebras" not in cli("--data", tmp_path, *rule, "--data", tmp_path / "other").stdout
    assert "Zebras" not in cli(*rule).stdout
    assert "Zebras" in CliRunner().invoke(main, rule, env={"RULESITE_DATA": str(tmp_path)}).stdout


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


def test_serve_answers_at_the_address_it_prints(tmp_path):
    command = [sys.executable, "-m", "rulesite", "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with urlopen(f"{address}/healthz") as response:
                assert json.load(response) == {"status": "ok"}
        finally:
            server.terminate()


def test_serve_names_a_busy_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("serve", "--port", port)
    assert result.exit_code == 2
    assert f"Port {port} is already in use" in result.stderr
