"""Links to Interactive Sudoku Solver, whose text is constraints such as `.Cage~18~R1C1~R1C2`."""
