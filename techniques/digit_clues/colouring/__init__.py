"""Cells that are known to match before any digit is: by a letter, or by a kind such as high or odd."""
