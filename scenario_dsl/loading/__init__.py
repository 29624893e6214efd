"""From files to scenarios that have been checked and are ready to run."""
