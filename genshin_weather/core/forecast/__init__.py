"""The weather on every frame, from the plan and the camera."""
