"""The books that ship: a folder of data for each game, and the code that loads it."""
