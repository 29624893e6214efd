"""What an event keeps in the data folder: its keys, its rulings log and its cards."""
