"""What judges keep: rulings, the event's cards and readings, and short links."""
