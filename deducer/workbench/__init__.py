"""The setter's tools: check a draft, audit its clues, give a hint, and generate a puzzle."""
