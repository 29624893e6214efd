"""An author's scenario files, and what running them shows: checks and coverage."""
