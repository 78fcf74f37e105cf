--!strict
-- Wells evaporate, the lightest fastest, and go out with a ripple. Only those that feed survive.
-- It teaches: hearing an event, reading the world, and changing it.

setting("evaporation.rate", {
	default = 0.2,
	min = 0,
	max = 5,
	help = "A well loses this much mass a step, divided by the square of its mass.",
})

local EVERY = 10

on("step", function(now: Step)
	if now.step % EVERY ~= 0 then
		return
	end
	for _, well in world.wells() do
		local loss = EVERY * settings.evaporation.rate / (well.mass * well.mass)
		if world.drain_well(well.id, loss) == 0 then
			world.ripple({ row = well.row, col = well.col, share = 0.05 })
		end
	end
end)
