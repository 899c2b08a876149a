"""Adds and removes the weather, and keeps it up to date with edits."""
