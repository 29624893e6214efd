"""What each instruction of card text does."""
