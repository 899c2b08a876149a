"""Renders the demo clip: `OUTPUT FRAMES WIDTH HEIGHT SAMPLES`."""

import sys
from pathlib import Path

from genshin_weather.demo.clip import render_clip

frames, width, height, samples = (int(number) for number in sys.argv[2:])
render_clip(Path(sys.argv[1]), frames, (width, height), samples)
