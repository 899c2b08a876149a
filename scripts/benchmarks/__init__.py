"""Benchmarks, which scripts/bench.py runs inside Blender."""
