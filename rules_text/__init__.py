"""Rulebooks as data: the books that ship, and reading, comparing and storing official ones."""
