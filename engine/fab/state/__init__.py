"""The state of a game: its objects, and the wording of its steps."""
