"""The exact solver and the proof check. No technique imports this package."""
