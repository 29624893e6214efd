import subprocess
import sys

from click.testing import CliRunner

from rulesite.cli import main


def test_help_lists_commands_by_their_typed_names(cli):
    listed = cli("--help").stdout.partition("Commands:")[2].split()
    assert {"import", "rule", "search", "serve"} <= set(listed)
    assert cli("export_and_backup").exit_code == cli("output").exit_code == 2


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
