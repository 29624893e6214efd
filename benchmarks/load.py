"""Many clients at once on a server of its own, on loopback, with every answer checked.

Run with: python benchmarks/load.py [--clients 50] [--seconds 60] [--heavy 4] [--gunicorn WORKERS]

Each client sends its next request as soon as it has the last answer, so the server is saturated.
A second round adds clients that send nothing but scenarios which reach the engine's limits.
All come from one address under one User-Agent, so the site cannot tell the heavy ones apart.
"""

import argparse
import gzip
import json
import random
import re
import socket
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPResponse
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from uuid import uuid4

from rulesite import links
from rulesite.event.keys import Keyring, Role, key_link
from rulesite.event.log.log import Log

GAME = "kravestorm"
MIX = {"search": 35, "rule page": 40, "run": 12, "judge page": 8, "save": 5}
QUERIES = ["pierce", "who goes first", "hand size", "wasted defender", "mulligan", "draw a card"]


def small(name: str, attack: int) -> str:
    """An attack on an empty Garrison, so that all of it reaches the Capital."""
    return f"""game {GAME}
scenario "{name}"
player Ana
  garrison "Ox" (kraver, hp 5, attack {attack})
player Ben
  capital (hp 20)
turn Ana, attack phase
Ana attacks with "Ox"
expect Ben's capital has hp {20 - attack}
"""


def heaviest(name: str) -> str:
    """Every roll ends differently, so no branches join and a limit is reached."""
    lines = [f"game {GAME}", f'scenario "{name}"']
    for power in range(12):
        effect = f"roll (1-10: deal {2**power} damage to enemy capitals | 11-20: draw 1)"
        lines += [f'card "Die {power}": action', f"  effect: {effect}"]
    dice = [f'"Die {power}"' for power in range(12)]
    lines += ["player Ana", f"  hand {', '.join(dice)}", "player Ben", "  capital (hp 5000)"]
    return "\n".join(lines + [f"Ana plays {die}" for die in dice])


class WrongAnswerError(Exception):
    pass


def check(held: object, what: str) -> None:
    if not held:
        raise WrongAnswerError(what)


class Browser:
    """One connection, kept alive."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Accept-Encoding": "gzip"}
        self.token = ""

    def ask(self, path: str, body: str | dict[str, str] | None = None) -> tuple[HTTPResponse, str]:
        headers = dict(self.headers)
        if isinstance(body, dict):
            body, headers["Content-Type"] = urlencode(body), "application/x-www-form-urlencoded"
        self.connection.request("POST" if body else "GET", path, body and body.encode(), headers)
        response = self.connection.getresponse()
        data = response.read()
        return response, (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode()

    def text(self, path: str, body: str | dict[str, str] | None = None) -> str:
        response, text = self.ask(path, body)
        check(response.status == 200, f"{path[:60]}: {response.status}")
        return text

    def sign_in(self, key: str) -> "Browser":
        response, _ = self.ask(key_link("", key))
        self.headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]
        [self.token] = re.findall(r'name="csrf_token" value="(\w+)"', self.text("/keys"))
        return self


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    faults: list[str] = field(default_factory=list)
    heavy: list[str] = field(default_factory=list)


class Crowd:
    def __init__(self, port: int, data: Path) -> None:
        """Takes the answers to compare with while the server is quiet."""
        self.port, self.data = port, data
        self.key = Keyring(data).current()[Role.JUDGE]
        self.saved: list[tuple[int, str]] = []
        self.expected: dict[str, list[tuple[str, str]]] = {}
        quiet = Browser(port)
        quiet.text(f"/{GAME}/in-action/1.1")  # Waits until rule pages list their rulings.
        # The first save puts a card in the pool, and search pages then offer to filter cards.
        judge = Browser(port)
        judge.sign_in(self.key)
        self._act("save", judge, random.Random(0))
        judge.connection.close()
        rules = json.loads(quiet.text(f"/api/v1/{GAME}/rules"))["rules"]
        searches = [f"/{GAME}/search?{urlencode({'q': query})}" for query in QUERIES]
        searches += [f"/api/v1{path}" for path in searches]
        pages = [f"/{GAME}/rules/{rule}" for rule in random.Random(0).sample(rules, 30)]
        self.expected = {
            "search": [(path, quiet.text(path)) for path in searches],
            "rule page": [(path, quiet.text(path)) for path in pages],
        }
        self._act("run", quiet, random.Random(0))

    def round(self, clients: int, seconds: float, heavy: int = 0, each: int = 100_000) -> Tally:
        tally, end = Tally(), time.monotonic() + seconds
        with ThreadPoolExecutor(clients + heavy) as pool:
            jobs = [pool.submit(self._client, n, end, each, tally) for n in range(clients)]
            jobs += [pool.submit(self._heavy_client, n, end, tally) for n in range(heavy)]
        for job in jobs:
            job.result()
        logged = [(each.id, each.current.question) for each in Log(self.data).rulings.all(GAME)]
        if sorted(logged) != sorted(self.saved):
            tally.faults.append(f"{len(self.saved)} saves acknowledged, but the log differs")
        return tally

    def _client(self, seed: int, end: float, most: int, tally: Tally) -> None:
        """Clients that save are judges. The rest are players, with no key."""
        chance, browser = random.Random(seed), Browser(self.port)
        mix = MIX | {"save": 5 * MIX["save"] if seed % 5 == 0 else 0}
        if mix["save"]:
            browser.sign_in(self.key)
        for kind in chance.choices(list(mix), list(mix.values()), k=most):
            if (start := time.monotonic()) > end:
                break
            try:
                self._act(kind, browser, chance)
            except (WrongAnswerError, OSError, HTTPException) as error:
                tally.faults.append(f"{kind}: {error!r}")
                browser.connection.close()
            tally.seconds[kind].append(time.monotonic() - start)
        browser.connection.close()

    def _act(self, kind: str, browser: Browser, chance: random.Random) -> None:
        name, attack = uuid4().hex, chance.randint(1, 19)
        scenario = small(name, attack)
        if kind in self.expected:
            path, expected = chance.choice(self.expected[kind])
            check(browser.text(path) == expected, f"{path} differs")
        elif kind == "run":
            [result] = json.loads(browser.text("/api/v1/run", scenario))["scenarios"]
            check(result["title"] == name and result["passed"], "another's result, or a wrong one")
        elif kind == "judge page":
            page = browser.text(f"/{GAME}/judge?s={links.encode(scenario)}")
            check(f"<title>{name}" in page and "1 expectation held" in page, "a wrong ruling")
        else:
            form = {"scenario": scenario, "question": name, "answer": "*All* of it.", "judge": "A"}
            response, _ = browser.ask(f"/{GAME}/rulings", form | {"csrf_token": browser.token})
            check(response.status == 303, f"not saved: {response.status}")
            self.saved.append((int(re.findall(r"\d+", response.headers["Location"])[-1]), name))

    def _heavy_client(self, seed: int, end: float, tally: Tally) -> None:
        """A new text each time, by each way in. It waits a second after a refusal, not as told."""
        for turn in count(seed):
            if time.monotonic() > end:
                return
            browser, text = Browser(self.port), heaviest(uuid4().hex)
            ways: list[tuple[str, str | dict[str, str] | None]] = [
                ("/api/v1/run", text),
                (f"/{GAME}/judge", {"scenario": text}),
                (f"/{GAME}/judge?s={links.encode(text)}", None),
                (f"/{GAME}/rulings/new", {"scenario": text}),
            ]
            response, answer = browser.ask(*ways[turn % len(ways)])
            browser.connection.close()
            if response.status == 503 and response.headers["Retry-After"]:
                tally.heavy.append("told to retry")
                time.sleep(1)
            elif response.status == 400 and re.search(
                "Too much is left open|takes too long", answer
            ):
                tally.heavy.append("ran to the limit")
            else:
                tally.faults.append(f"heavy: {response.status}")


@contextmanager
def serving(data: Path, workers: int = 0) -> Iterator[int]:
    """Gives the port of `rulesite serve` or, with `workers`, of gunicorn."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        if workers:
            command = ["gunicorn", f"--bind=fd://{listener.fileno()}", f"--workers={workers}"]
            command += ["--threads=100", "--keep-alive=15", "--log-level=warning"]
            command += ["--no-control-socket", f"--env=RULESITE_DATA={data}"]
            command += ["rulesite.web.wsgi:app"]
        else:
            command = ["rulesite", "serve", "--port=0", f"--data={data}"]
        with subprocess.Popen(
            [sys.executable, "-m", *command],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            pass_fds=[listener.fileno()] if workers else [],
        ) as server:
            try:
                assert server.stdout
                if workers:
                    yield listener.getsockname()[1]
                else:
                    yield int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
            finally:
                server.terminate()


def percentile(seconds: list[float], share: float) -> float:
    return sorted(seconds)[int(share * (len(seconds) - 1))] * 1000


def report(title: str, tally: Tally, seconds: float, quiet: Tally | None = None) -> None:
    total = sum(map(len, tally.seconds.values()))
    print(f"{title}: {total} requests, {total / seconds:.0f}/s, {len(tally.faults)} faults")
    for kind in ["all", *filter(tally.seconds.get, MIX)]:
        times, before = (_times(each, kind) for each in (tally, quiet or Tally()))
        median, slow = percentile(times, 0.5), percentile(times, 0.95)
        ratio = f" ({slow / percentile(before, 0.95):.2f}x)" if before else ""
        print(f"  {kind:<10} {len(times):>6}  median {median:5.0f} ms  95th {slow:5.0f} ms{ratio}")
    for what, number in Counter(tally.heavy + tally.faults).most_common(10):
        print(f"  {number} x {what}")


def _times(tally: Tally, kind: str) -> list[float]:
    return [
        time for name, times in tally.seconds.items() if kind in (name, "all") for time in times
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"clients": 50, "seconds": 60, "heavy": 4, "gunicorn": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder, serving(Path(folder), asked.gunicorn) as port:
        crowd = Crowd(port, Path(folder))
        quiet = crowd.round(asked.clients, asked.seconds)
        report(f"{asked.clients} clients", quiet, asked.seconds)
        loaded = crowd.round(asked.clients, asked.seconds, asked.heavy)
        report(f"with {asked.heavy} heavy ones", loaded, asked.seconds, quiet)
    sys.exit(bool(quiet.faults or loaded.faults))


if __name__ == "__main__":
    main()
