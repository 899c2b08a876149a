"""What the scripts share: getting a Blender, and running code in it. Standard library only."""
