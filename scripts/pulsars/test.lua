--!strict

local PERIOD = "pulsars.period"

test("dying stars leave pulsars, each with its card, and they are counted", function()
	life.set("matter.parcels", 3000)
	life.set("matter.stellar_wells", 0.1)
	life.set("pulsars.share", 1)
	life.await("physical_nova")
	life.step(500)
	local pulsars = world.wells_with(PERIOD)
	assert(#pulsars > 0 and life.report()["pulsars.count"] == #pulsars, "the count is theirs")
	local screen = life.screen(pulsars[1].id)
	assert(screen:find(`Pulsars: {#pulsars}`) and screen:find("Pulsar: turns once in"), screen)
end)

-- The period of what is left of two wells with these.
local function merged(heavier: number?, lighter: number?): number?
	world.set_well_data({ id = world.spawn_well({ row = 9, col = 9, mass = 20 }), name = PERIOD, value = heavier })
	world.set_well_data({ id = world.spawn_well({ row = 9, col = 9, mass = 10 }), name = PERIOD, value = lighter })
	local id: number = life.await("merger").id
	local period = world.well_data(id)[PERIOD]
	world.remove_well(id)
	return period
end

test("only a merger of two pulsars leaves one", function()
	world.skip_to_matter()
	assert(merged(50, 30) == 30, "it has the shorter period")
	assert(merged(50, nil) == nil and merged(nil, 30) == nil, "a black hole swallows one")
end)
