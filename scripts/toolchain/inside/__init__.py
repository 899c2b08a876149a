"""Programs that run inside Blender."""
