"""Benchmarks, each compared with a baseline. `make bench` runs them all; docs/performance.md has the method."""
