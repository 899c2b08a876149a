"""The effects on a surface, in the order in which they are laid. To add one, list it here."""

from .cloud_shadow import shade_under_clouds
from .puddles import fill_puddles
from .rain_rings import ring_water
from .runoff import run_off
from .snow_cover import lay_snow
from .wet_darkening import soak

EFFECTS = (lay_snow, soak, run_off, fill_puddles, ring_water, shade_under_clouds)
