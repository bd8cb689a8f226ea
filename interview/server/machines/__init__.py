"""Joined machines: the inbox's end of each link, and in `bridge.py` the other end."""
