"""Scenes of the example game that the table's tests play."""

HEAT = """
ruleset: derby
title: Test heat
description: The van waits behind the pits.
line: 9
vehicles:
  - {name: Wasp, side: red, hull: 40, engine: 2, armor: 5, pilot: Ana, crew: [Cy]}
  - {name: Ox, side: blue, hull: 83, engine: 1, armor: 4, pilot: Bo, notes: Fears fire}
  - {name: Lurking Van, side: gatecrashers, hull: 77, hidden: true, pilot: Zed Quill}
"""

ODD_NAMES = """
ruleset: derby
title: <script>alert(1)</script> & *stars*
vehicles:
  - {name: 'Niccolò "Drift" <3', side: <i>us</i>, hull: 40, pilot: <img src=x onerror=alert(1)>}
  - {name: 郑吒的摩托, side: them, hull: 40, armor: 0}
"""
