"""The inbox: the list of every open interview, and a proxy to them on one port."""
