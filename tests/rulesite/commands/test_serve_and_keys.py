"""`rulesite serve`."""

import json
import re
import socket
import subprocess
import sys
from urllib.request import urlopen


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
