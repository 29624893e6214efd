"""The ways in which a run stops without a ruling."""


class CannotRule(Exception):
    """The result depends on something that the board does not say."""


class LimitReached(CannotRule):
    """The run is larger than the engine will attempt."""
