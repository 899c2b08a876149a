"""The one error type."""


class WeatherError(ValueError):
    """A refusal that a user can cause. Its message names the cause, and nothing has been changed."""
