"""Turning text, code and tables into styled lines that fit a width. No I/O."""
