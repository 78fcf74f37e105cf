--!strict

-- Sends a star round a well at one distance, with the speed of a circle at half of it. Gives the furthest that it strays.
local function furthest(distance: number): number
	world.skip_to_matter()
	world.spawn_well({ row = 30, col = 60, mass = 1000 })
	life.step()
	local speed = math.sqrt(-world.gravity_at(30, 60 + distance / 2).col * distance / 2)
	world.add_parcels({
		species = "stars",
		parcels = { { row = 30, col = 60 + distance, v_row = speed, mass = 1e-6 } },
	})
	local most = 0
	for _ = 1, 60 do
		life.step(10)
		local star = world.matter({ row = 30, col = 60, radius = 100 })
		most = math.max(most, math.sqrt((star.row - 30) ^ 2 + (star.col - 60) ^ 2))
	end
	return most
end

test("with no halo, one speed makes a circle at any distance", function()
	local most = furthest(8)
	assert(life.get("halos.mass") == 0 and most < 9.5, `the star went out to {most}`)
end)

test("under Newton's law the outer star flies off", function()
	life.set("mond.threshold", 0)
	local most = furthest(8)
	assert(most > 13, `the star went out to {most}`)
end)

test("the heaviest galaxy of a life has a flat rotation curve", function()
	life.set("matter.parcels", 5000)
	life.await("physical_nova")
	life.step(800)
	local flatness = life.report()["mond.flatness"]
	assert(flatness > 0.8, `its outer speed is {flatness} of its inner`)
end)
