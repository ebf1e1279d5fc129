"""The table of marks: writing it, and taking back what the instructor has typed into it."""
