--!strict
-- A dark wind blows east on one side of the tube and west on the other. It tears the gas out of
-- galaxies and leaves their stars.
-- It teaches: a force, and a slider of your own.

setting("wind.strength", {
	default = 0.001,
	min = 0,
	max = 0.01,
	unit = "cells a step²",
	help = "How hard the dark wind pushes the gas.",
})

forces.wind = {
	on = "gas",
	field = function(row: number, _col: number, rows: number): (number, number)
		return 0, settings.wind.strength * math.cos(2 * math.pi * row / rows)
	end,
}
