# Two lorries meet head-on, each with people aboard.
ruleset: infinite
title: Head-on
vehicles:
  - name: Red lorry
    side: party
    at: [0, 0]
    <<: &lorry {type: heavy, rank: D, size: 14, structure: 30, armor: 2, hardness: 3, speed: 150, weight: 4000, current_speed: 100}
    pilot: {name: Ana, dexterity: 20, perception: 6, intelligence: 6, stamina: 4, drive: 6}
    crew: [{name: Hand, count: 2}]
  - name: Blue lorry
    side: raiders
    at: [60, 0]
    heading: west
    <<: *lorry
    pilot: {name: Bo, dexterity: 5, perception: 2, intelligence: 3, stamina: 4, drive: 5}
    crew: [{name: Raider, count: 2}]
