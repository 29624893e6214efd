"""The state of a game: its players and cards, what is pending, and the wording of its steps."""
