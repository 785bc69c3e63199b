"""How much effort the engine and the exact solver may spend on each thing, and why.

But for one share of the user's own limit, none of these is a time. The engine counts *work*, in which one
technique's look at one small subject is 1, and counts it whether or not a cache spares it. The exact solver counts
*slices* of conflicts. So a puzzle gets the same trace on any machine.

What a step costs the person who solves is another matter, and is in `engine/prices.py`.
"""

# Counting work

VARIABLES_A_WORK_UNIT = 12
"""A look at a subject counts 1 more for every so many variables that it reads."""
WORK_A_STEP = 2
"""For making a step of a trial, or for working out how many steps a move rests on."""
CHANGES_A_WORK_UNIT = 4
"""A step counts 1 more for every so many variables that it changes."""

# What-ifs

LONGEST_CHAIN = 60
"""The most inner steps that a what-if has, in all its cases. Nobody would follow more."""
LONGEST_HUMAN_CHAIN = 12
"""A person can follow this many steps in their head."""
WORK_A_SOLVE = 5_000_000
"""For all the what-ifs of a solve. Once it is spent, only plain ones are sought."""
WORK_BETWEEN_SEARCHES = 40_000
"""For the what-ifs after a search step. The solve is rated by then, and has only to be finished."""
FEW_WHAT_IFS = 3
"""Up to this many, every choice gets a fresh chance each time, since the next what-if may finish the solve."""
LONG_GRIND = 6
"""After this many what-ifs a solve is tedious however it goes on, so less is spent on polishing it."""
MOST_WHAT_IFS_POLISHED = 10
"""With more, dropping detours seeks no shorter route for a chain, and leaves the named steps as they are."""
MOST_WHAT_IFS_REVISITED = 60
"""To leave out each in turn takes time as the square of their number, and with more nobody reads what is left."""
LARGEST_SOLVE_POLISHED = 40_000
"""Steps times variables. In a larger one, to leave out named steps doubles the time and saves few words."""
BITS_TO_PROBE_AGAIN = 8
"""A choice that offered nothing is seldom worth another probe until the solve has gained about this much."""
SHARES_OF_WORK = 10
"""One what-if may spend one such share of what is left, so that later ones are not starved."""
SHARES_OF_WORK_IF_SMALL = 2
SMALL_BOARD = 36
"""On a board of up to this many cells a few deep what-ifs finish the solve, so each is worth a larger share."""
WORK_TO_CHOOSE = 7_500
"""How long to look for a better what-if than one that gains a bit a step. A poorer one is worth a longer look."""
POOREST_WORTH = 0.04
"""In bits a step. Below this the look grows no longer, so it is at most five times `WORK_TO_CHOOSE`."""
WHAT_IFS_TO_HALVE_THE_LOOK = 6
"""A good choice matters most while a few what-ifs may still finish the solve."""
ROUGH_CHAIN_SLACK = 2
"""A chain as a probe finds it may be this many times as long as it need be, so it is kept for shortening."""
PRUNED_CHAIN_SLACK = 1.35
"""The same for a chain from which steps can only be dropped, since no shorter route was found."""
HARDER_LOOK_GROWTH = 1.25
"""In seeking a shorter route, the harder techniques look again only once its chains have grown by this factor."""
HINDSIGHT_CHAIN_SLACK = 1.5
"""The same for a what-if that is found again to spare another. Longer chains seldom fit, and no verdict needs them."""
MOST_SIDES_THAT_AGREE = 3
"""More sides than this seldom agree on anything, and each must be followed to its end."""
AGREEMENTS_WEIGHED = 2
"""For one choice. To weigh one takes a trial of its own."""
ENDINGS_COMPARED = 4
"""Of the rules that one wave finds broken. Each is traced back, to find the shortest chain."""
REWORDINGS_TRIED = 4
"""For one step of a chain. Each plays the whole chain again."""
MOST_WAVES = 1000
"""For a trial that is run to its end. Every wave rules something out, so only a huge board gets this far."""

# What-ifs inside a what-if

INNER_WAVES = 4
"""An inner what-if must be short, since the outer one needs several."""
WORK_A_NESTED_SUPPOSITION = 150_000
"""One that takes longer is most likely true, or has a chain that is far too long."""
NESTED_CHAIN_SLACK = 3
"""A nested chain that is more than this many times too long is not worth shortening."""

# Search

SEARCH_FACTS_COMPARED = 60
"""A search step reveals the most helpful of about this many facts. Each is followed for one wave."""
SEARCH_FACTS_FOLLOWED = 10
"""Those that did most in that wave are followed to their end."""

# The exact solver

SHARE_OF_TIME_FOR_STEPS = 0.9
"""If the steps are not finished by then, the exact solver has the rest in which to give a verdict."""
CONFLICTS_A_SLICE = 500
"""CaDiCaL cannot be interrupted, so it runs in slices, and the clock is read between them."""
CUT_ROUNDS_A_SLICE = 5
"""Finding a filling and adding the clauses that it breaks takes about this part of a slice."""
SLICES_UNTIL_HARD = 16
"""A question that is still open then gets the equations that follow from its sums, which an easy one never repays."""
SLICES_AT_ONCE_IF_HARD = 4
"""Each run starts the search afresh, so a hard question needs longer ones."""
SLICES_A_GLANCE = 2
"""For counting solutions before a costly step. If that is too few the ladder goes on, and each step makes it easier."""
SLICES_A_QUESTION = 400
"""For one question of the proof check. Past this the step is unchecked, and the next gets its turn."""
SLICES_A_CORE = 40
"""A core only tidies what a step cites, so it must not eat the solve's time."""
SLICES_IF_HARD_TO_COUNT = 6
"""A puzzle that takes this long is beyond nested what-ifs, and the core of a search step would take as long again."""

# Memory

MOST_SOLVER_BYTES = 260_000_000
"""For the clauses of one solver, to keep a command under 500 MB. Work that has no time limit has none on this."""
MOST_DOMAINS_KEPT = 4_000_000
"""In the states that probes keep: about 40 MB."""
LARGE_BOARD = 400
"""Only a board with more cells has so many sides to try, and such large states, that they could fill the memory."""
MOST_LOOKS_RECALLED = 25_000
"""What techniques found on a subject, kept from probe to probe. Older ones are of positions that are long gone."""
MOST_VARIABLES_RECALLED = 48
"""No two probes leave a larger subject the same, so what was found on it is not kept."""
