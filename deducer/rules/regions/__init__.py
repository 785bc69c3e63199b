"""Rules about regions that the solver must find."""
