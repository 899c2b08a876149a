"""Runs pytest with the given arguments."""

import sys

import pytest

# An exception in a handler is for its test to judge, and must not end the whole run.
sys.excepthook = sys.__excepthook__
sys.exit(pytest.main(sys.argv[1:]))
