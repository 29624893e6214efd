"""Run under strace: does one job again and again, so that each system call in turn meets a fault.

strace strikes the Nth call of a kind, counted for each process. So every attempt is a fork that
first wastes calls, one fewer than the last, and Python starts only once.
"""

import ctypes
import os
import shutil
import sys
import traceback
from dataclasses import replace
from pathlib import Path

from rules_text.cache import code_digest
from rules_text.errors import InputError
from rules_text.importing import import_files
from rulesite.event.log.backups import back_up
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version

#: More than any job's calls of one kind.
STRUCK = 70
LIBC = ctypes.CDLL(None, use_errno=True)
#: For each function of the C library, the system calls that it may be made with.
CALLS = {
    "write": "write",
    "pwrite": "pwrite64",
    "fsync": "fsync",
    "fdatasync": "fdatasync",
    "ftruncate": "ftruncate",
    "rename": "?rename,?renameat,?renameat2",
    "unlink": "?unlink,?unlinkat",
    "mkdir": "?mkdir,?mkdirat",
}
VERSION = Version("Q", "A" * 5000, "Ana", "", (), "", "2026-01-01T00:00:00+00:00", "game")


def mark(folder, name, text="yes"):
    """A link, since making one is not among the calls that are struck."""
    (folder / name).symlink_to(text)


def save(folder):
    rulings = Log(folder / "data").rulings
    ruling = rulings.add("kravestorm", "a" * 32, VERSION)
    mark(folder, "saved")
    rulings.amend(ruling, replace(VERSION, answer="B" * 5000))


def import_(folder):
    import_files([folder / "new.txt"], folder / "data", game="tea", label="new")


def backup(folder):
    back_up(folder / "data", folder / "copy")


def in_a_fork(job, *arguments):
    if not (child := os.fork()):
        try:
            job(*arguments)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def waste(function):
    """Makes a call that can only fail, and says whether it was the one to be struck."""
    first = b"" if function in ("rename", "unlink", "mkdir") else -1
    getattr(LIBC, function)(first, b"", 0, 0)
    return ctypes.get_errno() not in (2, 9, 22)  # ENOENT, EBADF, EINVAL


def attempt(job, folder, function, spared):
    for _ in range(STRUCK - 1 - spared):
        waste(function)
    try:
        job(folder)
        mark(folder, "finished")
    except InputError as error:
        mark(folder, "refused", f"{error.message}|{error.suggestion}")
    # If the fault is still to come, the job made no more calls of this kind.
    mark(folder, "ended")
    if not any(waste(function) for _ in range(spared + 1)):
        mark(folder, "struck")


def main(name, start, out):
    job = {"save": save, "import": import_, "backup": backup}[name]
    code_digest()  # It reads every file of ours, so no fork should have to.
    for function in CALLS:
        for spared in range(STRUCK):
            folder = Path(out, f"{function}-{spared}")
            assert in_a_fork(shutil.copytree, start, folder) == 0
            assert in_a_fork(attempt, job, folder, function, spared) in (0, -9), folder
            if (folder / "ended").is_symlink() and not (folder / "struck").is_symlink():
                break
        else:
            sys.exit(f"The last calls of {function} were never reached.")


if __name__ == "__main__":
    main(*sys.argv[1:])
