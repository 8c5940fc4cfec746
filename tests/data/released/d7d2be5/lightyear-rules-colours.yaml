# Lightyear with the colours counted as its rules do: six red, five green, three yellow.
format: 1
name: Lightyear, the rules' colours
units: cm

table:
  shape: rectangle
  width: 160
  height: 260
  at: [0, -45]
  tilt: 5
  rolling_resistance: 0.01
  bounce: 0.35

target: # area odds are shares of the wheel
  shape: circle
  diameter: 144

marble:
  diameter: 1.6

launcher:
  at: [0, -165]
  angle: [-25, 25]
  speed: [120, 300]

slots:
  - shape: trapezoid
    bases: [27, 42]
    height: 20
    ring: {radius: 55, count: 8, start: 22.5}
    outcome: [red, green, yellow, red, green, red, yellow, green]
  - shape: circle
    diameter: 12
    ring: {radius: 26, count: 6, start: 30}
    outcome: [green, red, yellow, red, green, red]
  - shape: circle
    diameter: 10
    outcome: jackpot

rules:
  stake: 200
  turns: 3

outcomes:
  jackpot: {prize: 250}
  green: {prize: 100}
  yellow: {prize: 0}
  red: {prize: 0, then: game_over}
  miss: {prize: 0, then: retry}
