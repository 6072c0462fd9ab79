"""Sails, Steeds, & Starships: the vehicle rules of Pathwalker One."""

from motorpool.rulesets.sails.ruleset import Sails

RULESET = Sails()
