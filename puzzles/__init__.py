"""The genres, one folder each, and the add-ons that they share."""
