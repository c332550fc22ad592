"""The forecast, advice and exact odds."""
