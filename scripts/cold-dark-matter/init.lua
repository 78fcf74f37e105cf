--!strict
-- The built-in halos are rigid shapes that follow wells. These are made of parcels, so they form, stretch and merge.
-- It teaches: a species, changing it from a slider, adding matter, and asking about a region.

settings.halos.mass = 0

setting(
	"dark.mass",
	{ default = 3, min = 0, max = 10, help = "The dark mass that the Physical Nova brings, over that of its gas." }
)
setting("dark.glow", { default = 0.15, min = 0, max = 1, help = "How much of it you see. In truth, none." })

local function describe()
	species.dark = { color = "#38e0c0", brightness = settings.dark.glow }
end

describe()
on("setting_changed", describe)

on("step", function()
	if not store.has_come and world.life().epoch == "physical" and settings.dark.mass > 0 then
		store.has_come = true
		local count = math.max(settings.matter.parcels // 2, 1000)
		world.add_matter({ species = "dark", mass = settings.dark.mass * settings.matter.mass, count = count })
	end
end)

-- The dark share of all parcels in the heaviest well's galaxy.
metric("dark.share_in_galaxy", function(): number?
	local heart = world.wells()[1]
	if not heart then
		return nil
	end
	local row, col, radius = heart.row, heart.col, 3 * settings.matter.galaxy_radius
	local dark = world.matter({ species = "dark", row = row, col = col, radius = radius })
	return dark.mass / world.matter({ row = row, col = col, radius = radius }).mass
end)
