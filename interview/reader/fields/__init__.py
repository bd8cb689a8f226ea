"""Checks the fields of a form, and builds the model."""
