"""Follows outside data to sinks, by running functions on abstract values. `search.py` is the way in."""
