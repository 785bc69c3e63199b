"""From the steps that were found to the steps that are told: which are needed, in what order, and which matter most.

`passes` is the way in. A what-if's chain is shortened in the engine, since its length is its price and decides whether
it is made at all. From then on it is told as a solve is: `replay` and `with_names` go through both.
"""
