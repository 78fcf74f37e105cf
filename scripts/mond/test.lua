--!strict

-- How fast a lone disc's outer stars go round, over its inner ones, once it has had time to fly apart.
local function outer_over_inner(): number
	world.skip_to_matter()
	local id = world.spawn_galaxy({ row = 30, col = 60, mass = 3000, radius = 1.5 })
	life.step(300)
	local rings = world.profile({ id = id, radius = 8, rings = 8 })
	return rings[8].around / rings[3].around
end

test("a disc with no halo has a flat rotation curve", function()
	local flatness = outer_over_inner()
	assert(life.get("halos.mass") == 0, "there is no halo")
	assert(flatness > 0.85, `the outer speed is {flatness} of the inner`)
end)

test("under Newton's law it falls", function()
	life.set("mond.threshold", 0)
	local flatness = outer_over_inner()
	assert(flatness < 0.75, `the outer speed is {flatness} of the inner`)
end)
