"""Rules that a link only draws and tells: figures, the words of the text, and the reading that fits both."""
