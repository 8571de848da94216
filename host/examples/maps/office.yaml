# A made-up office of 20 m by 12 m, at 5 cm a pixel. White is floor, black is wall, and grey is unknown.
image: office.png
mode: trinary
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
