"""Other agents' shapes and wrappers, as a list of questions in ours."""
