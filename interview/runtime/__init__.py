"""One open interview: its state table, its clock, its pages and its draft."""
