"""Techniques that need houses alone, from singles to chains."""
