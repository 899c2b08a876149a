"""The scene as seen from above, which says what is sheltered."""
