"""The genres, add-ons, techniques and samples that there are."""
