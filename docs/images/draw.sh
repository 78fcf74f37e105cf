#!/usr/bin/env bash
# Draws the gallery's pictures and the README's film with the program that is named. Build again to bundle them.
set -euo pipefail
nullwell="$(realpath "$1")"
cd "$(dirname "$0")"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cat >"$scratch/player.lua" <<'LUA'
on("step", function(now)
	if now.step == 100 then
		world.press_key({ key = "enter", down = true })
		world.press_key({ key = "up", down = true })
		world.use_tool({ tool = "Bomb", phase = "release", row = 128, col = 274, drag_row = 8 })
	end
end)
LUA
draw() { "$nullwell" "${@:2}" --size "${size:-384x216}" --png "../../assets/gallery/$1.png" >/dev/null; }

draw halo compare halo --steps 300 --zoom 2.9
draw spins compare spins --steps 480 --zoom 2
draw flyby run flyby --steps 500
draw default run --seed 1 --steps 1300 --zoom 1.15
draw antennae run antennae --seed 1 --steps 430 --zoom 2
draw binary run binary --steps 330 --zoom 2.4
draw tiers run tiers --steps 700
draw million run million --seed 1 --steps 3000 --view 2d
size=768x432 draw voyager run --seed 1 --steps 250 --mod voyager --mod bomb --mod "$scratch/player.lua"
draw discs run flyby --steps 400 --map ages
draw bomb run halo --steps 140 --mod bomb --mod "$scratch/player.lua"
for mod in classic embers golf tethers; do draw "$mod" run --seed 2 --steps 1200 --mod "$mod" --zoom 1.15; done
for mod in cold-dark-matter evaporation mond pulsars wind; do
  draw "$mod" run --seed 3 --steps 1400 --mod "$mod" --view 2d --follow 1 --zoom 4
done

"$nullwell" compare halo --steps 420 --every 4 --size 720x330 --gif what-if.gif \
  --caption "What if a galaxy lost its dark halo?" >/dev/null
