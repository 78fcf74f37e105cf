--!strict
-- Milgrom's modified dynamics. Below a threshold, a body feels the geometric mean of that and the pull on it.
-- It teaches: a response to the local pull, a galaxy's profile, and a metric.

settings.halos.mass = 0

setting("mond.threshold", {
	default = 0.006,
	min = 0,
	max = 0.02,
	unit = "cells a step², at level 6",
	help = "Milgrom's a₀: the pull below which gravity is stronger. At 0 it is Newton's.",
})

function rules.gravity.response(body: LocalPull, default: (LocalPull?) -> number): number
	local pull, threshold = default(body), settings.mond.threshold * world.life().rows / 256
	return pull / 2 + math.sqrt(pull * pull / 4 + pull * threshold)
end

-- The speed of an orbit at twice a galaxy's radius, over that at half of it. A flat curve gives 1, and Kepler's ½.
metric("mond.flatness", function(): number?
	local heart = world.wells()[1]
	if not heart then
		return nil
	end
	local function orbital_speed(radius: number): number
		local inward = 0
		for _, side in { -1, 1 } do
			inward -= side * world.gravity_at(heart.row + side * radius, heart.col).row / 4
			inward -= side * world.gravity_at(heart.row, heart.col + side * radius).col / 4
		end
		return math.sqrt(inward * radius)
	end
	local radius = settings.matter.galaxy_radius
	return orbital_speed(2 * radius) / orbital_speed(radius / 2)
end)
