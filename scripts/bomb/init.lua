--!strict
-- A blast throws matter outwards and turns its gas to plasma, which cools to gas again.
-- It teaches: a tool, changing matter by region, and a species that turns into another.

local FIRE = "#ff7a30"

setting("bomb.speed", {
	default = 0.5,
	min = 0,
	max = 3,
	unit = "cells a step, at level 6",
	help = "How fast a blast throws matter.",
})

species.plasma = { color = FIRE, brightness = 12, fades = 90, sound_speed = 0.1 }
conversions.cooling = { from = "plasma", to = "gas", rate = 0.02, older_than = 120 }

add_tool("Bomb", { help = "Click to blow matter apart; drag for a wider blast.", color = FIRE })

on("tool", function(use: ToolUse)
	if use.tool ~= "Bomb" then
		return
	end
	local scale = world.life().rows / 256
	local row, col = use.row - use.drag_row, use.col - use.drag_col
	local radius = math.clamp(math.sqrt(use.drag_row ^ 2 + use.drag_col ^ 2), 10 * scale, 80 * scale)
	if use.phase ~= "release" then
		store.aim = { row = row, col = col, radius = radius }
		return
	end
	store.aim = nil
	world.convert_matter({ species = "gas", to = "plasma", row = row, col = col, radius = radius })
	local mass =
		world.push_matter({ row = row, col = col, radius = radius, outward = settings.bomb.speed * scale })
	store.thrown = (store.thrown or 0) + mass
	world.ripple({ row = row, col = col, share = 0.3 })
end)

metric("bomb.thrown", function(): number
	return store.thrown or 0
end)

function rules.look.overlay(time: OverlayTime, default: (OverlayTime?) -> { Mark }): { Mark }
	local marks, aim = default(time), store.aim
	if aim then
		local ring: Mark =
			{ shape = "ring", row = aim.row, col = aim.col, radius = aim.radius, width = 3, color = FIRE }
		table.insert(marks, ring)
	end
	return marks
end
