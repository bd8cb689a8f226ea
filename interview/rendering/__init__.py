"""A form and its draft as HTML: the page, one card of it, and the snapshot."""
