ruleset: derby
title: First heat
line: 4
vehicles:
  - {name: Wasp, side: red, hull: 8, engine: 2, armor: 5, pilot: Ana}
  - {name: Ox, side: blue, hull: 14, engine: 1, armor: 6, pilot: Bo, tactic: wrecker}
