--!strict
-- Run these with `nullwell test` and this folder. Each test has a fresh, small life.

test("a merger is counted, and is as loud as the slider says", function()
	life.set("starter.loudness", 0)
	world.skip_to_matter()
	world.spawn_well({ row = 10, col = 10, mass = 100 })
	world.spawn_well({ row = 10, col = 10.1, mass = 100 })

	local merger: Merger = life.await("merger", 100)
	assert(merger.radiated == 0, "a silent merger sheds no waves")
	assert(life.store().mergers == 1, "the merger is counted")
end)
