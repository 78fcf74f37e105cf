--!strict
-- Each well is pulled towards the nearest string, so wells gather along the web and cut it faster.
-- It teaches: a force that asks about the world, and distances on a torus.

setting("tethers.pull", {
	default = 0.002,
	min = 0,
	max = 0.02,
	unit = "cells a step²",
	help = "How hard the nearest string pulls a well.",
})

-- The shortest way from one coordinate to another, where `size` cells make a full turn.
local function offset(from: number, to: number, size: number): number
	return (to - from + size / 2) % size - size / 2
end

forces.tethers = {
	on = "wells",
	field = function(row: number, col: number, rows: number, cols: number): (number, number)
		local nearest = world.nearest_string(row, col)
		if not nearest then
			return 0, 0
		end
		local down, across = offset(row, nearest.row, rows), offset(col, nearest.col, cols)
		local pull = settings.tethers.pull / math.sqrt(down * down + across * across + 1)
		return pull * down, pull * across
	end,
}
