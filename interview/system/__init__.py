"""Plumbing at the edge of the process: settings, logging, text, images, child processes and HTTP."""
