# The Lightyear wheel on a 2 by 4 ft sheet, for toy prizes. An expert cuts the edge, but still loses.
# Built with care, it will keep 27% to 40% from casual players, and 12% to 30% from the best player.
# Exactly as drawn, the house keeps about 33% from a casual player. An expert, who shoots softly at
# angle 164 and speed 44, cuts the edge to about 24%.
format: 1
name: Table-top Lightyear
units: cm
physics: 3d

table:
  shape: rectangle
  width: 61
  height: 122
  tilt: 6 # a 12.8 cm block under the launcher's end
  restitution: 0.6

target: # area odds are shares of the wheel
  shape: circle
  diameter: 56
  at: [0, -27]

marble:
  diameter: 1.6

launcher: # at the top, so that every marble rolls down through the nails
  at: [0, 57]
  angle: [160, 200]
  speed: [40, 80]

obstacles:
  - shape: circle # 3 mm nails, which spoil a straight shot
    diameter: 0.3
    restitution: 0.75
    at: [0, 17]
    grid: {columns: 12, rows: 6, spacing: [5, 4.5], stagger: true}
  - shape: circle # one more guards the jackpot
    diameter: 0.3
    restitution: 0.75
    at: [0, -22]

slots: # hole saws of 76, 51 and 44 mm
  - shape: circle
    diameter: 7.6
    at: [0, -27]
    ring: {radius: 22, count: 8, start: 202.5}
    outcome: [red, green, red, yellow, yellow, red, green, red]
  - shape: circle
    diameter: 5.1
    at: [0, -27]
    ring: {radius: 11, count: 6, start: 210}
    outcome: [green, yellow, green, green, yellow, green]
  - shape: circle
    diameter: 4.4
    at: [0, -27]
    outcome: jackpot

rules:
  stake: 2
  turns: 3
  retry_limit: 2 # a miss is rolled again, up to twice a turn
  stuck: again

outcomes: # a prize is what the toy costs the stall
  jackpot: {prize: 8, label: Teddy bear}
  green: {prize: 1, label: Yo-yo}
  yellow: {prize: 0.50, label: Sticker}
  red: {prize: 0, then: game_over}
  miss: {prize: 0, then: retry}
