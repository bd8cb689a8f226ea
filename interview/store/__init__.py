"""Plain files on disk: each interview's folder, the queue, recovery files and snapshots."""
