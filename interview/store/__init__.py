"""Plain files on disk: each interview's folder, the server's address, recovery files and snapshots."""
