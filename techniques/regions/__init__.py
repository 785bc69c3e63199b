"""Techniques for regions that the solver must find."""
