"""Each game's part of the language: its grammar, cards, table and board form."""
