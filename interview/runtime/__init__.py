"""The life of every interview, as one pure function: `step(state, event, now)`. Nothing here does I/O."""
