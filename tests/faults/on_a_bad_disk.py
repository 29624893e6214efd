"""Run in a mount namespace of its own: uses the site on a disk that is full or read-only."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from click.testing import CliRunner

from rulesite.cli import main
from rulesite.event.keys import Keyring, Role, key_link
from rulesite.event.log.log import Log
from rulesite.web import create_app

fault, start, disk = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
data, log, seen = disk / "data", "/kravestorm/rulings", {}
scenario = (start / "worked.scenario").read_text("utf-8")


def mount(*options):
    subprocess.run(["mount", "-t", "tmpfs", "-o", ",".join(options), "none", disk], check=True)


def see(name, response):
    seen[name] = response.status_code, response.text


def command(name, *arguments):
    done = CliRunner().invoke(main, [*map(str, arguments), "--data", data], catch_exceptions=False)
    seen[name] = done.exit_code, done.output


mount("size=4m")
shutil.copytree(start / "data", data)
if fault == "full":
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
else:
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)

judge = create_app(data).test_client()
page = judge.get(key_link("", Keyring(data).current()[Role.JUDGE]), follow_redirects=True)
form = {"scenario": scenario, "question": "Spill?", "answer": "Typed <with> care", "judge": "Ana"}
form["csrf_token"] = re.search(r'name="csrf_token" value="(\w+)"', page.text)[1]
form["uid"] = "b" * 32
see("rule", judge.get("/kravestorm/rules/17.3.9"))
see("list", judge.get(f"{log}?show=flagged"))
see("ruling", judge.get(f"{log}/1"))
see("table", judge.post("/kravestorm/judge", data={"scenario": scenario}))
see("save", judge.post(log, data=form))
command("run", "run", start / "worked.scenario")
command("export", "export", "--rulings", "-o", start / "exported")
command("backup", "backup", start / "copy")
command("import", "import", start / "new.txt", "--game", "tea")
command("load", "load", Path(__file__).parents[1] / "rulesite/event/log/formats/format-1.scenario")
command("export here", "export", "--rulings", "-o", disk / "exported")
command("backup here", "backup", disk / "copy")

if fault == "full":
    (disk / "filler").unlink()
else:
    subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)
see("save again", judge.post(log, data=form))
seen["answers"] = [ruling.current.answer for ruling in Log(data).rulings.all()]
seen["left"] = [path.name for path in disk.rglob("*") if path.suffix in (".tmp", ".unfinished")]
print(json.dumps(seen))
