"""Nodes and images that the sky, surfaces and particles share."""
