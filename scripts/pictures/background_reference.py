"""The reference pages."""

from pictures.reference import PAGES
from toolchain.project import CHECKOUT

for name, page in PAGES.items():
    (CHECKOUT / name).write_text(page(), encoding="utf-8")
