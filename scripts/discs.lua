--!strict
-- Measures the heaviest galaxy: how fast its rim turns, and how many of the stars lie far from it. See Plots.
-- It teaches: metrics, and a galaxy's profile.

local function heart(): WellInfo?
	for _, well in world.wells() do
		if well.heart then
			return well
		end
	end
	return nil
end

-- The percentage of all stars that are more than five galaxy radii from it.
metric("discs.percent_of_stars_far_out", function(): number?
	local well, all = heart(), world.matter({ species = "stars" }).mass
	if not well or all == 0 then
		return nil
	end
	local radius = 5 * settings.matter.galaxy_radius
	return 100
		* (1 - world.matter({ species = "stars", row = well.row, col = well.col, radius = radius }).mass / all)
end)

-- In cells a step, between two and three galaxy radii.
metric("discs.rim_speed", function(): number?
	local well = heart()
	return well and math.abs(world.profile({ id = well.id, rings = 3 })[3].around)
end)
