"""From a form and a draft to an outcome. Nothing here does I/O."""
