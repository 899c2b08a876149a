"""The ground map of what stands still, and the shelters that move."""
