# Two evenly matched ships. The first is so much the swifter that it always shoots first.
ruleset: sails
title: Gunnery trial
mode: fight
range: near
settings: {success_min: 4}
vehicles:
  - name: Kestrel
    side: crown
    scale: massive
    traits: {endurance: 2, might: 5, power: 3, swiftness: 9}
    weapons: [{name: Bow chasers, range: far}]
    tactic: stand-and-shoot
    pilot: {name: Ines, swiftness: 9}
  - name: Dunlin
    side: rebels
    scale: massive
    traits: {endurance: 2, might: 7, power: 3, swiftness: 2}
    weapons: [{name: Deck guns, range: near}]
    tactic: stand-and-shoot
    pilot: {name: Oto}
