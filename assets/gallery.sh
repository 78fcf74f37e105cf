#!/usr/bin/env bash
# Draws the gallery's pictures and the README's film with the program that is named. Build again to bundle them.
set -euo pipefail
nullwell="$(realpath "$1")"
cd "$(dirname "$0")"
draw() { "$nullwell" "${@:2}" --size 384x216 --png "gallery/$1.png" >/dev/null; }

draw halo compare halo --steps 300 --zoom 2.9
draw spins compare spins --steps 480 --zoom 2
draw flyby run flyby --steps 500
draw default run --seed 1 --steps 1300 --zoom 1.15
draw antennae run antennae --seed 1 --steps 430 --zoom 2
draw binary run binary --steps 330 --zoom 2.4
draw tiers run tiers --steps 700
draw million run million --seed 1 --steps 3000 --view 2d
draw voyager run --seed 1 --steps 150 --mod voyager --mod gallery/launch.lua
draw discs run flyby --steps 400 --map ages
draw bomb run halo --steps 140 --mod bomb --mod gallery/blast.lua
for mod in classic embers golf tethers; do draw "$mod" run --seed 2 --steps 1200 --mod "$mod" --zoom 1.15; done
for mod in cold-dark-matter evaporation mond pulsars wind; do
  draw "$mod" run --seed 3 --steps 1400 --mod "$mod" --view 2d --follow 1 --zoom 4
done

"$nullwell" compare halo --steps 420 --every 4 --size 720x330 --gif ../docs/images/what-if.gif \
  --caption "What if a galaxy lost its dark halo?" >/dev/null
