"""The picker: an interview answered in the terminal, on the same draft and clock as the page."""
