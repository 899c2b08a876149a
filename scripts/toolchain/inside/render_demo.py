"""Renders the demo clip: `OUTPUT FRAMES WIDTH HEIGHT SAMPLES`."""

import sys
from pathlib import Path

import genshin_weather as gw
from genshin_weather.demo.clip import render_clip

frames, width, height, samples = (int(number) for number in sys.argv[2:])
gw.register()
render_clip(Path(sys.argv[1]), frames, (width, height), samples)
