"""A form and a draft make an outcome. Nothing here does I/O, and nothing here knows a question type."""
