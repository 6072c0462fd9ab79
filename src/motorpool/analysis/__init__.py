"""Odds: previews, suggestions, exact solutions, simulation and sweeps."""
