"""Techniques for the equations that are left when sums and houses are added and taken away.

`_store.py` keeps them all. `_short.py` finds those that have few unknowns, and `_tight.py` those that have little to
spare. The techniques only name an equation by its shape, and hand it to the arguments of a plain sum.
"""
