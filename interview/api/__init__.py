"""The public functions: read the questions, hand them to the server, and await the outcome."""
