"""The rules that change a game: zones, damage, costs, replacement, triggers and priority."""
