"""Adds the weather's nodes to materials and worlds."""
