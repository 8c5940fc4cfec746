# Up a lane, round an arch and down into cups of nails. The house wins even against an expert.
# Built with care, it will keep 18% to 33% from casual players, and 16% to 23% from the best player.
# Exactly as drawn, the house keeps about 24% from a casual player. An expert, who pulls the plunger
# half way back to speed 175, trims the edge to about 20%.
format: 1
name: Bagatelle
units: cm
physics: 3d

table:
  shape: rectangle
  width: 36
  height: 66
  top_radius: 18
  tilt: 12 # a 13.7 cm block under the arch
  restitution: 0.55

marble:
  diameter: 1.6

launcher: # a plunger: the player chooses only how hard, and even the softest shot rounds the arch
  at: [17, -30]
  angle: 0
  speed: [150, 200]

obstacles:
  - shape: rail # the side of the lane
    points: [[15.5, -33], [15.5, 14]]
    thickness: 0.6
  - shape: circle # 3 mm nails, which scatter the marble
    diameter: 0.3
    restitution: 0.75
    at: [-1.5, 11]
    grid: {columns: 7, rows: 5, spacing: [4.5, 3.5], stagger: true}
  - &cup # seven nails round the lower side of a hole
    shape: circle
    diameter: 0.3
    restitution: 0.75
    at: [-1.5, -4]
    ring: {radius: 2.5, count: 7, start: 80, sweep: 200}
  - {<<: *cup, at: [-11, -4]}
  - {<<: *cup, at: [8, -4]}
  - {<<: *cup, at: [-1.5, -14]}
  - {<<: *cup, at: [-11, -20]}
  - {<<: *cup, at: [8, -20]}
  - shape: rail # a stop at the end of the arch, which throws every marble back over the nails
    points: [[-16.5, 22], [-13, 20.5]]
    thickness: 0.6

slots: # a 38 mm hole in each cup
  - &hole {shape: circle, diameter: 3.8, at: [-1.5, -4], outcome: 0.50}
  - {<<: *hole, at: [-11, -4], outcome: 0.50}
  - {<<: *hole, at: [8, -4], outcome: 0.50}
  - {<<: *hole, at: [-1.5, -14], outcome: 2}
  - {<<: *hole, at: [-11, -20], outcome: 1}
  - {<<: *hole, at: [8, -20], outcome: 1}

rules:
  stake: 2
  turns: 4
  stuck: again

outcomes:
  2: {color: crimson}
  1: {color: goldenrod}
  0.50: {color: teal}
