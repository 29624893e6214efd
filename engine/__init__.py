"""Resolves games: `engine.kernel` is what they share, and each game is a subpackage."""
