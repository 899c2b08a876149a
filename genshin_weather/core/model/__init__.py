"""What a weather, an area and the options are, and how each setting is declared."""
