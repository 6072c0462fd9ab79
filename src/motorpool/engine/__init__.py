"""What every game shares: sheets, actions, referees, encounters and saves."""
