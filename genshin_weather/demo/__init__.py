"""The demo valley, built by code."""
