"""The rules that are Twin Rooms' own."""
