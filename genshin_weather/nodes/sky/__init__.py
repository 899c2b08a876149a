"""The sky and its clouds."""
