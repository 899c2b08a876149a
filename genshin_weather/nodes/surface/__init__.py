"""What the weather does to a surface."""
