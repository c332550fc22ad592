"""Simulated fights, and exact analysis."""
