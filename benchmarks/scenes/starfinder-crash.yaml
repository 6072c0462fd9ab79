# A level 20 ram among 12 vehicles, each with people aboard.
ruleset: starfinder
title: Pile-up
map: {width: 80, height: 60}
vehicles:
  - name: Juggernaut
    side: crew
    at: [2, 2]
    heading: east
    moving: true
    <<: &hull {level: 20, size: huge, hp: 250, hardness: 20, eac: 33, kac: 35, drive_speed_ft: 30, full_speed_ft: 500, passengers: 3}
    pilot: {name: Ana, piloting: 36, initiative: 40}
    crew: [{name: Hand, count: 3}]
  - {<<: *hull, name: Bastion, side: foes, at: [14, 2], heading: west, pilot: {name: Bo, piloting: 30}, crew: [{name: Guard, count: 3}]}
  - {<<: *hull, name: Escort A, side: foes, at: [20, 8], pilot: Cy, crew: [Dee]}
  - {<<: *hull, name: Escort B, side: foes, at: [26, 12], pilot: Eli, crew: [Fen]}
  - {<<: *hull, name: Escort C, side: foes, at: [32, 16], pilot: Gus, crew: [Hal]}
  - {<<: *hull, name: Escort D, side: foes, at: [38, 20], pilot: Ida, crew: [Jo]}
  - {<<: *hull, name: Escort E, side: foes, at: [44, 24], pilot: Kit, crew: [Lu]}
  - {<<: *hull, name: Outrider A, side: crew, at: [2, 12], pilot: Max, crew: [Nia]}
  - {<<: *hull, name: Outrider B, side: crew, at: [2, 20], pilot: Oz, crew: [Pia]}
  - {<<: *hull, name: Outrider C, side: crew, at: [2, 28], pilot: Quin, crew: [Ro]}
  - {<<: *hull, name: Outrider D, side: crew, at: [2, 36], pilot: Sal, crew: [Tia]}
  - {<<: *hull, name: Outrider E, side: crew, at: [2, 44], pilot: Uma, crew: [Val]}
