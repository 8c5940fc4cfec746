# A wheel of twenty equal sectors, with no marble: area odds only. The house keeps 15%.
format: 1
name: Prize wheel
units: cm

table: {shape: circle, diameter: 80}

slots:
  - shape: sector
    radius: 40
    sweep: 18
    ring: {radius: 0, count: 20}
    outcome: [jackpot, red, green, red, blue, red, green, red, green, red,
              blue, red, green, red, green, red, blue, red, red, red]

rules: {stake: 2}

outcomes:
  jackpot: {prize: 12}
  blue: {prize: 4}
  green: {prize: 2}
  red: {prize: 0}
