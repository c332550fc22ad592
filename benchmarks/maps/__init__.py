"""The benchmarks of the map."""
