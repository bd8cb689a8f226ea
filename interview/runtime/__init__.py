"""Interviews at run time: the state machine, the event loop that owns one, and finding one by its id."""
