"""A puzzle as the engine sees it: variables, states, rules and their clauses."""
