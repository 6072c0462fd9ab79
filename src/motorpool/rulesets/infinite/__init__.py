"""Infinite Horror (无限恐怖): driving and mounted combat, on an open plane in metres."""

from motorpool.rulesets.infinite.game import Infinite

RULESET = Infinite()
