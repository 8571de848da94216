# A 20 m by 12 m office at 5 cm a pixel. White lanes are marked out for robots, greys are floor, carpets and
# busy areas, and transparent pixels are unknown.
image: office.png
mode: scale
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.05
