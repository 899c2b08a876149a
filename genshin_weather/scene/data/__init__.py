"""What is stored in a .blend, and how it is read."""
