import os
from pathlib import Path

import pytest


def unavailable(reason):
    """Skip a test that lacks something from outside; in CI nothing may be lacking."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def rulebooks():
    """The folder of the publishers' files."""
    folder = os.environ.get("RULESITE_RULEBOOKS")
    if not folder or not Path(folder).is_dir():
        unavailable("set RULESITE_RULEBOOKS to the folder that holds the publishers' files")
    return Path(folder).resolve()
