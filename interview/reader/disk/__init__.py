"""What a review reads beyond one file: a repository's changes, several files, a page with its assets.

All of it runs in the caller, with the caller's rights.
"""
