"""What running an author's scenarios shows: checks, coverage and changed rules."""
