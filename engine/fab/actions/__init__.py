"""What players do: play a card, activate an ability, and move the turn on."""
