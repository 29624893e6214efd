"""What a player can do: play, activate, use a Soma and move the turn on."""
