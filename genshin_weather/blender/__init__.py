"""Helpers for Blender that know nothing of weather."""
