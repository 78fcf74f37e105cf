--!strict
-- A pulsar is a stellar well that keeps a period. Click one for its card.
-- It teaches: data on wells, and a body's own look, card and count.

local PERIOD = "pulsars.period"
local BLUE = "#9fe8ff"
-- The steps in which a period doubles.
local SLOWING = 1500
local MAX_DRAWN = 200

settings.matter.stellar_wells *= 4

setting(
	"pulsars.share",
	{ default = 0.8, min = 0, max = 1, help = "The share of new stellar wells that are pulsars." }
)

on("well_born", function(well: WellBorn)
	if well.kind == "stellar" and math.random() < settings.pulsars.share and world.well(well.id) then
		world.set_well_data({ id = well.id, name = PERIOD, value = 20 + 40 * math.random() })
		-- Its supernova kicks it out of the galaxy's middle, where it would soon be swallowed.
		local angle, speed = 2 * math.pi * math.random(), world.life().rows / 500
		world.push_well({ id = well.id, v_row = speed * math.cos(angle), v_col = speed * math.sin(angle) })
	end
end)

-- Two pulsars make one that is as fast as the faster. Any other merger is the end of one.
function rules.wells.merged_data(data: MergingData, default: (MergingData?) -> any): any
	if data.name ~= PERIOD then
		return default(data)
	end
	return data.heavier and data.lighter and math.min(data.heavier, data.lighter)
end

metric("pulsars.count", function(): number
	return #world.wells_with(PERIOD)
end)

local function first_period(well: WellInfo): number?
	return world.well_data(well.id)[PERIOD]
end

function rules.look.wells.style(sighting: Sighting, default: (Sighting?) -> WellStyle): WellStyle
	local style = default(sighting)
	if first_period(sighting.well) then
		style.drawn, style.core_color, style.ring_color, style.ring_opacity = true, "#ffffff", BLUE, 1
	end
	return style
end

function rules.look.wells.card(well: WellInfo, default: (WellInfo?) -> { CardRow }): { CardRow }
	local rows, period = default(well), first_period(well)
	if period then
		local slowed = period * (1 + (world.life().step - well.born) / SLOWING)
		table.insert(rows, { name = "Pulsar", value = `turns once in {math.round(slowed)} steps` })
	end
	return rows
end

function rules.look.overlay(time: OverlayTime, default: (OverlayTime?) -> { Mark }): { Mark }
	local marks, pulsars, length = default(time), world.wells_with(PERIOD), world.life().rows / 18
	local function add(mark: Mark)
		table.insert(marks, mark)
	end
	for place = 1, math.min(#pulsars, MAX_DRAWN) do
		local well = pulsars[place]
		local row, col = well.row + time.fraction * well.v_row, well.col + time.fraction * well.v_col
		local turns = SLOWING * math.log(1 + (time.tempo - well.born) / SLOWING) / (first_period(well) or 1)
		local turn, beams =
			2 * math.pi * turns, { { length, 0 }, { 0, length / 60 }, { -length, 0 }, { 0, -length / 60 } }
		add({ shape = "polygon", row = row, col = col, points = beams, turn = turn, color = BLUE })
		for out = -0.8, 0.81, 0.1 do
			local down, across = out * length * math.cos(turn), out * length * math.sin(turn)
			local radius, opacity = length * (0.12 + math.abs(out) / 5), 0.9 - math.abs(out) * 0.7
			add({
				shape = "glow",
				row = row + down,
				col = col + across,
				radius = radius,
				color = "#4fa8ff",
				opacity = opacity,
			})
		end
		add({ shape = "glow", row = row, col = col, radius = length / 4, color = BLUE })
	end
	add({ shape = "readout", text = `Pulsars: {#pulsars}`, tooltip = "Click one for its period." })
	return marks
end
