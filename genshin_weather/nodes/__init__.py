"""Node trees: the builder, and one file for each group or material."""
