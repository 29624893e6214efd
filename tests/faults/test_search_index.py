"""The search index when processes die or meet, files are damaged, and disks are full."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event

import pytest

import rulesite.search.search
from rules_text.cache import cache_folder
from rules_text.importing import import_files
from rules_text.model.book import Book
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.rulebooks import Rulebooks
from rulesite.search import whoosh
from rulesite.search.search import Search
from rulesite.web import create_app
from rulesite.web.serving.site import prepare_on_first_visit, site_of

ANIMALS = ["zebra", "okapi", "tapir", "llama", "bison", "otter", "hyena", "gecko"]
SEARCH = ["search", "zoo", "okapi", "--limit", "1", "--data"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def data(tmp_path, own_cache):
    """A data folder with a small book, whose rule 1.2 is about the okapi."""
    rules = [f"1.{n}. The {name} may graze once in a turn." for n, name in enumerate(ANIMALS, 1)]
    rules += [f"1.{n}. A keeper may open gate {n} once in a turn." for n in range(9, 60)]
    file = tmp_path / "zoo.txt"
    file.write_text("\n\n".join(["1. Animals", *rules]), encoding="utf-8")
    import_files([file], tmp_path / "data", game="zoo")
    return tmp_path / "data"


@pytest.fixture
def builds(monkeypatch):
    """The games whose index has been built, in order."""
    games, build = [], rulesite.search.search._build
    monkeypatch.setattr(
        rulesite.search.search,
        "_build",
        lambda book, pause: games.append(book.game) or build(book, pause),
    )
    return games


def found(data, query="okapi"):
    """By a new start on the data folder."""
    return [hit.id for hit in Search().find(Rulebooks(data).book("zoo"), query).hits]


def files():
    """What the cache holds, by each name's words."""
    return [path.stem.rpartition(".")[0] or "draft" for path in cache_folder().glob("*")]


def searching(data, *, after="pass", under=()):
    """`rulesite search` in a new process, which first runs the Python in `after`."""
    code = f"import os, signal; from rulesite.cli import main; {after}; main()"
    command = [*under, sys.executable, "-B", "-c", code, *SEARCH, data]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    )


def complaints(process):
    """What a search that found the okapi wrote to stderr."""
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0, err
    assert "The okapi may graze" in out
    return err


def book_of(game, text):
    rule = Passage("1.1", "1", Kind.RULE, "", (Block(Style.PARAGRAPH, text),))
    passages = (Passage("1", None, Kind.CHAPTER, "Animals"), rule)
    return Book(game, game, None, Edition("first", Layer.OFFICIAL, passages))


def test_a_later_start_does_not_build(data, builds):
    assert found(data) == found(data) == ["1.2"]
    assert builds == ["zoo"]


@posix_only
@pytest.mark.parametrize(
    ("fatal", "left"),
    [("import whoosh.writing as w; w.SegmentWriter.commit", 0), ("os.replace", 1)],
    ids=["while building", "while saving"],
)
def test_a_killed_build_is_done_again(data, fatal, left):
    process = searching(data, after=f"{fatal} = lambda *_: os.kill(os.getpid(), signal.SIGKILL)")
    process.communicate(timeout=120)
    assert process.returncode == -signal.SIGKILL
    assert files() == ["draft"] * left
    assert found(data) == ["1.2"]
    assert "index.zoo" in files()


class Trap:
    """Unpickling it makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_nothing_in_a_data_folder_is_unpickled_and_no_index_is_put_there(data):
    planted = data / "index/zoo/search.index"
    planted.parent.mkdir(parents=True)
    planted.write_bytes(pickle.dumps(Trap(data / "sprung")))
    before = set(data.rglob("*"))
    watch = (
        "import sys; sys.addaudithook(lambda event, given: event == 'open' "
        "and 'search.index' in str(given[0]) and print('opened', given[0], file=sys.stderr))"
    )
    assert complaints(searching(data, after=watch)) == ""
    assert set(data.rglob("*")) == before


def test_two_data_folders_with_one_games_name_each_find_their_own(data, builds):
    file, other = data.parent / "zoo.txt", data.parent / "other"
    file.write_bytes(file.read_bytes().replace(b"okapi", b"moose"))
    import_files([file], other, game="zoo")
    for _ in range(2):
        assert (found(data), found(data, "moose")) == (["1.2"], [])
        assert (found(other), found(other, "moose")) == ([], ["1.2"])
    assert builds == ["zoo", "zoo"]


DAMAGE = {
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "file deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "garbage": lambda path: path.write_bytes(bytes(range(256)) * 50),
    "still readable": lambda path: path.write_bytes(path.read_bytes().replace(b"okapi", b"okapu")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_leaves_a_running_site_alone_and_the_next_start_mends_it(data, builds, damage):
    client = create_app(data).test_client()
    assert "okapi" in client.get("/zoo/search?q=okapi").text
    DAMAGE[damage](*cache_folder().glob("index.zoo.*"))
    assert "/zoo/rules/1.3" in client.get("/zoo/search?q=tapir").text
    assert found(data) == found(data) == ["1.2"]
    assert builds == ["zoo", "zoo"]
    assert files() == ["index.zoo"]


@posix_only
def test_a_write_that_fails_half_way_leaves_nothing_and_search_works(data):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert "cannot be written" in complaints(searching(data, after=limit))
    assert files() == []


@pytest.mark.parametrize(
    ("mounting", "cause"),
    [
        ('mount -t tmpfs -o size=4k,mode=700 none "$0"', "No space left on device"),
        ('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', "Read-only file system"),
    ],
    ids=["full", "read-only"],
)
def test_search_works_on_a_disk_that_takes_nothing_and_says_so(data, mounting, cause):
    (cache := cache_folder()).mkdir(mode=0o700)
    under = ["unshare", "--map-root-user", "--mount", "sh", "-c", f'{mounting} && exec "$@"', cache]
    if not shutil.which("unshare") or subprocess.run([*under, "true"], check=False).returncode:
        pytest.skip("this machine allows no private mounts")
    said = complaints(searching(data, under=under))
    assert f"cannot be written in {cache}: {cause}. Search works" in said


def test_processes_may_build_at_once(data, builds):
    processes = [searching(data) for _ in range(4)]
    assert list(map(complaints, processes)) == [""] * 4
    assert files() == ["index.zoo"]
    assert found(data) == ["1.2"]
    assert builds == []


def test_a_build_needs_no_temporary_folder(data, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(data.parent / "zoo.txt"))
    assert found(data) == ["1.2"]


def test_threads_share_an_index():
    shortlister = whoosh.Shortlister(whoosh.build({name: 0.5} for name in ANIMALS * 3))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            lists = list(pool.map(lambda name: shortlister.shortlist({name: 1}), ANIMALS * 50))
    finally:
        sys.setswitchinterval(interval)
    assert lists == [[place, place + 8, place + 16] for place in range(8)] * 50


def test_a_word_in_thousands_of_passages_finds_them_all_in_order():
    shortlister = whoosh.Shortlister(
        whoosh.build({"card": 0.9 if n % 2 else 0.1} for n in range(3000))
    )
    assert shortlister.shortlist({"card": 1}) == [*range(1, 3000, 2), *range(0, 3000, 2)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")
def test_an_open_index_holds_no_file(data):
    search = Search()
    assert search.find(Rulebooks(data).book("zoo"), "okapi").hits
    held = [os.path.realpath(entry) for entry in os.scandir("/proc/self/fd")]
    assert [path for path in held if path.startswith((str(data), str(cache_folder())))] == []


@pytest.fixture
def held_build(monkeypatch):
    """Holds up the build of every game but the zoo: events for `begun` and `release`."""
    begun, release, build = Event(), Event(), rulesite.search.search._build

    def held(book, pause):
        if book.game != "zoo":
            begun.set()
            assert release.wait(60)
        return build(book, pause)

    monkeypatch.setattr(rulesite.search.search, "_build", held)
    yield begun, release
    release.set()


def test_a_starting_site_searches_one_game_before_the_others_are_built(data, held_build):
    begun, release = held_build
    app = create_app(data)
    site = site_of(app)
    site.in_action.wait_for = lambda game: None
    site.prepare("wonders")
    assert begun.wait(60)
    assert "/zoo/rules/1.2" in app.test_client().get("/zoo/search?q=okapi").text
    assert "index.wonders" not in files()
    release.set()


def test_only_a_game_that_is_visited_is_built_ahead(data):
    app, built = create_app(data), SimpleQueue()
    site_of(app)._build = built.put
    prepare_on_first_visit(app)
    for path in ("/healthz", "/nothing/", "/zoo/", "/zoo/rules/1.2"):
        app.test_client().get(path)
    assert built.get(timeout=60) == "zoo"
    assert built.empty()


def test_a_build_ahead_of_need_stands_still_while_a_search_waits(own_cache, held_build):
    begun, release = held_build
    search, zoo = Search(), book_of("zoo", "An okapi grazes.")
    with ThreadPoolExecutor(3) as pool:
        goats = pool.submit(search.find, book_of("farm", "A goat grazes."), "goat")
        assert begun.wait(60)
        ahead = pool.submit(search.prepare, zoo)
        with pytest.raises(TimeoutError):
            ahead.result(0.3)
        assert pool.submit(search.find, zoo, "okapi").result(60).hits  # Now it is needed too.
        release.set()
        assert goats.result(60).hits
