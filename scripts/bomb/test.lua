--!strict

local function mass_within(radius: number): number
	return world.matter({ row = 30, col = 60, radius = radius }).mass
end

test("a blast clears its middle, and its plasma cools to gas", function()
	life.set("gravity.g", 0)
	world.skip_to_matter()
	world.add_matter({ species = "gas", mass = 100, row = 30, col = 60, radius = 4, count = 2000 })

	world.use_tool({ tool = "Bomb", phase = "press", row = 30, col = 60 })
	assert(world.matter({ species = "plasma" }).count == 0, "nothing happens until the release")
	world.use_tool({ tool = "Bomb", phase = "release", row = 35, col = 60, drag_row = 5 })
	assert(world.matter({ species = "plasma" }).count == 2000, "the drag makes it wide enough for all")

	life.step(60)
	assert(mass_within(4) < 20, `{mass_within(4)} is left in the middle`)
	life.step(400)
	assert(world.matter({ species = "plasma" }).count < 20, "it has cooled")
	assert(
		math.abs(mass_within(1000) - 100) < 1 and math.abs(life.report()["bomb.thrown"] - 100) < 0.01,
		"no mass is lost"
	)
end)
