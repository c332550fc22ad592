"""The fight simulator, which works on plain numbers for speed. Forecasts and the `best` tactic use it."""
