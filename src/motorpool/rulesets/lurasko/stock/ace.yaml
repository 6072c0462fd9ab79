ruleset: lurasko
kind: person
name: Ace
dex: 9
int: 7
armor: 8-16
parachute: true
weapons: [{name: Sidearm, damage: 14/24}]
