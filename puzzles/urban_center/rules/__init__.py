"""The rules that are Urban Center's own."""
