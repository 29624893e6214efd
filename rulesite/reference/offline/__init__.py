"""Pages that are one HTML file and need no network: a book, and the frame for any other."""
