"""A caller's side: finding or starting the server, asking it, and doing what only the caller may do."""
