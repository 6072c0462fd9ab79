"""The checks that every ruleset must pass. A new game's tests can call them too."""

from motorpool.conformance.odds import (
    check_canonical,
    check_odds_keep_secrets,
    check_referees_agree,
    check_replay,
)
from motorpool.conformance.play import check_random_play, check_ruleset, check_tactics

__all__ = [
    "check_canonical",
    "check_odds_keep_secrets",
    "check_random_play",
    "check_referees_agree",
    "check_replay",
    "check_ruleset",
    "check_tactics",
]
