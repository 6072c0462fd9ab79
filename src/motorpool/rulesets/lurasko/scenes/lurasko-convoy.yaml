ruleset: lurasko
title: The causeway convoy
description: >-
  Two haulers and a flak car run for the tunnel at step 130, and win if any of them gets there.
  Two raiders strafe them, and can be shot at only in the moment after each run.
vehicles:
  - name: Flak Car
    side: convoy
    step: 0
    sc: 1
    spd: 42
    weight: 9000
    armor: 30-50
    failure_factor: 15
    side_entry: true
    destination: 130
    weapons: [{name: Quad gun, damage: 40/50, full_auto: true}]
    driver: {name: Ilse}
    crew: {name: Tam, dex: 8}
  - name: Hauler
    count: 2
    side: convoy
    step: 2
    sc: 1
    spd: 34
    weight: 16000
    armor: 20-35
    failure_factor: 15
    side_entry: true
    destination: 130
    driver: {name: Carter}
  - name: Shrike
    count: 2
    side: raiders
    type: aircraft
    step: 10
    sc: 1
    spd: 95
    lowest_sc: 1
    agi: 7
    pwr: 3
    efn: 5
    energy: 5
    max_energy: 40
    seats: 1
    weight: 7000
    armor: 25-40
    failure_factor: 15
    weapons: [{name: Nose gun, damage: 60/55, full_auto: true}]
    pilot: {name: Raider, dex: 8}
