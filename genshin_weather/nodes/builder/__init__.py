"""Writes node trees from Python, and keeps them up to date in a file."""
