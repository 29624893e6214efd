"""Reading a game: current values, what card text refers to, and the choosing of it."""
