"""The weather's sound, synthesised from the forecast: `score` says what is heard, and `mixer` plays it."""
