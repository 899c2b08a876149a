"""What the weather puts into a scene, keeps up to date and takes out again."""
