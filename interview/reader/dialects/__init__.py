"""Other agents' shapes and wrappers, as a list of questions in ours. Mere aliases are in `reader.keys`."""
