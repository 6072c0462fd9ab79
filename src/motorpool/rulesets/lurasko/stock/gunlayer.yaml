ruleset: lurasko
kind: person
name: Gunlayer
dex: 8
int: 9
role: gunner
full_auto_skill: true
dogfighting: false
