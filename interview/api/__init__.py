"""The public functions, and all that the commands and the hosts import. Only here are the parts wired."""
