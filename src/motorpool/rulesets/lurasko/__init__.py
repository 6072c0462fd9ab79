"""Legends of Lur-Asko: tank battles, strafing runs, dogfights and boarding."""

from motorpool.rulesets.lurasko.game import LurAsko

RULESET = LurAsko()
