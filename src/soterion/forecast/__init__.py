"""Forecasts, advice and exact analysis. The fights themselves are played by `play/simulator/`."""
