"""What people touch: search, the site, the JSON API and the `rulesite` command."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Call(Protocol):
    """How a function that runs scenarios is called: here, by `operator.call`, or in a worker.

    A worker may stop the function and begin it again, so it writes nothing, and all that goes in
    and comes out is plain data.
    """

    def __call__(
        self, function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs
    ) -> _T: ...
