ruleset: infinite
kind: person
name: Lancer
strength: 4
dexterity: 3
perception: 3
stamina: 3
weaponry: 3
athletics: 3
animal_ken: 4
armor: 3
specialties: [melee, riding, balance]
weapons: [{name: Lance, type: melee, damage: 3, damage_type: piercing}]
