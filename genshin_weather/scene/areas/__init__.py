"""Areas as curve objects."""
