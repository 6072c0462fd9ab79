"""Starfinder first edition: vehicles on the grid, and vehicle chases."""

from motorpool.rulesets.starfinder.ruleset import Starfinder

RULESET = Starfinder()
