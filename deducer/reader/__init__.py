"""The check for the reader: it holds the words and pictures of a solve to the board."""
