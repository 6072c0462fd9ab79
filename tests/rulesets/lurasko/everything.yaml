ruleset: lurasko
title: Something of everything
terrain:
  - {zones: [2, 3], water: rough, shore: true}
  - {zones: [-3, -2], movement_die: 20}
barriers: [{name: Gate, step: -2, armor: 60-80}]
vehicles:
  - name: Wagon
    side: red
    spd: 45
    side_entry: true
    seats: 2
    weapons: [{name: Gun, damage: 12/55, full_auto: true}, {name: Mortar, damage: 14/60, area: 5/30}]
    driver: Ada
    gunner: {name: Bea, full_auto_skill: true}
  - {name: Skiff, side: blue, type: watercraft, step: 9, spd: 30, stealth: true, driver: Cal}
  - name: Hornet
    side: blue
    type: aircraft
    spd: 120
    sc: 1
    agi: 8
    efn: 6
    pwr: 2
    energy: 0
    weapons: [{name: Bomb, damage: 10/60, area: 5/40, zone: true}, {name: Pod, damage: 9/55, mount: turret}]
    pilot: Dov
    gunner: {name: Eli, parachute: true}
  - {name: Moth, side: red, type: aircraft, spd: 60, sc: 0, energy: 0, pwr: 5, pilot: Fay}
people:
  - {name: Gus, side: blue, teleports: true, through_walls: true, visible: short}
  - {name: Hob, side: blue, fly_spd: 30, weapons: [{name: Nade, damage: 9/40, area: 5/30}]}
  - {name: Strider, side: red, automount: true, spd: 30, step: 1}
  - {name: Ivy, side: red, rides: Strider, weapons: [{name: Lance, damage: 9/40, melee: true}]}
  - {name: Jo, side: blue, aboard: Wagon, on_top: true}
