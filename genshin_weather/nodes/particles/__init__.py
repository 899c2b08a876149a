"""What falls, its splashes and the bolt."""
