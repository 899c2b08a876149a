"""Clips and sound."""
