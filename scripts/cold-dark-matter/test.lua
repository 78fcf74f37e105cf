--!strict

test("it comes with the gas, gathers round the heaviest well, and is not eaten", function()
	life.set("matter.parcels", 4000)
	life.await("physical_nova")
	life.step(700)
	local all, size = world.matter({ species = "dark" }), world.life()
	assert(math.abs(all.mass / 90000 - 1) < 1e-4, `there is {all.mass} of it`)

	local core = world.profile({ id = world.wells()[1].id, species = "dark", radius = 2, rings = 1 })[1]
	local contrast = core.density / (all.mass / size.rows / size.cols)
	assert(contrast > 5, `it is {contrast} times as dense there as on average`)
	assert(life.report()["dark.share_in_galaxy"] > 0.5, "it outweighs the galaxy")
end)
