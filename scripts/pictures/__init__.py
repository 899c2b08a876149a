"""The pictures and generated pages, which scripts/gallery.py makes inside Blender."""
