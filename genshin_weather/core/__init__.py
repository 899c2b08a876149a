"""The weather as plain data and arrays. Nothing here imports bpy."""
