--!strict
-- It teaches: the camera, polygons, marks on the screen, and a panel with bars and a button.

local flight = require("flight")

local GREEN, ORANGE, BLUE, RED = "#5dff9d", "#ffb347", "#7fdcf5", "#ff6a5c"
local HULL = { { 2.6, 0 }, { -1.6, 1.6 }, { -0.8, 0 }, { -1.6, -1.6 } }
local FLAME = { { -1.1, 0.6 }, { -4.2, 0 }, { -1.1, -0.6 } }
local ARROW = { { 16, 0 }, { 0, 8 }, { 4, 0 }, { 0, -8 } }
local BRIEFING = "Fly through five green beacons before the air runs out. Orange rings refuel you; red ones are the end."
	.. "\nLeft and right turn, up thrusts, down brakes."

-- Where the ship is between two steps.
local function place_of(ship: any, time: OverlayTime): (number, number)
	local fraction = if store.phase == "flying" then time.fraction else 0
	return ship.row + fraction * ship.v_row, ship.col + fraction * ship.v_col
end

function rules.look.framing(time: OverlayTime, default: (OverlayTime?) -> Framing): Framing
	local framing = default(time)
	if store.ship then
		local row, col = place_of(store.ship, time)
		framing.follow, framing.flat, framing.zoom = { row = row, col = col }, true, 2 * framing.zoom
		framing.banner, framing.notices, framing.readouts = false, false, false
	end
	return framing
end

function rules.look.overlay(time: OverlayTime, default: (OverlayTime?) -> { Mark }): { Mark }
	local marks, ship = default(time), store.ship
	if not ship or store.phase == "lost" then
		return marks
	end
	local scale: number = flight.scale()
	local row, col = place_of(ship, time)
	local function add(mark: Mark)
		table.insert(marks, mark)
	end
	local function ring(place: any, radius: number, color: string, opacity: number)
		add({
			shape = "ring",
			row = place.row,
			col = place.col,
			radius = radius * scale,
			width = 2,
			color = color,
			opacity = opacity,
		})
	end
	local function part(outline: { { number } }, size: number, color: string)
		local points: { { number } } = {}
		for place, point in outline do
			points[place] = { point[1] * size * scale, point[2] * size * scale }
		end
		add({ shape = "polygon", row = row, col = col, points = points, turn = ship.heading, color = color })
	end

	for _, well in flight.hazards() do
		ring(well, flight.SCOOP_RADIUS, ORANGE, 0.6)
		ring(well, flight.CRASH_RADIUS, RED, 1)
	end
	-- Where gravity alone would take the ship.
	local ghost = { row = ship.row, col = ship.col, v_row = ship.v_row, v_col = ship.v_col }
	for dot = 1, 50 do
		flight.coast(ghost, 3)
		add({
			shape = "dot",
			row = ghost.row,
			col = ghost.col,
			radius = 0.7 * scale,
			color = BLUE,
			opacity = 1.2 - dot / 60,
		})
	end
	if ship.is_burning then
		part(FLAME, 1.3 + 0.3 * math.sin(2 * time.tempo), ORANGE)
	end
	part(HULL, 1.75, "#000000")
	part(HULL, 1.2, "#ffffff")

	if store.phase ~= "won" then
		ring(ship.beacon, flight.BEACON_RADIUS + 0.4 * math.sin(time.tempo / 4), GREEN, 1.5)
		local down, across = flight.way(ship, ship.beacon)
		local turn = math.atan2(down, across)
		local x, y = time.width / 2 + 55 * math.cos(turn), time.height / 2 + 55 * math.sin(turn)
		add({ shape = "polygon", x = x, y = y, points = ARROW, turn = turn, color = GREEN, opacity = 0.8 })
	end
	if ship.scooped and ship.steps - ship.scooped < 40 and store.phase == "flying" then
		add({
			shape = "label",
			x = time.width / 2,
			y = time.height / 4,
			text = "Slingshot!",
			size = 30,
			color = ORANGE,
		})
	end
	return marks
end

local function dialog(title: string, color: string, text: string, button: string): Panel
	local rows: { PanelRow } = {
		{ text = title, size = 28, color = color },
		{ text = text },
		{ text = `{button} (Enter)`, button = "voyager.launch" },
	}
	return { middle = true, width = 380, rows = rows }
end

function rules.look.panels(time: OverlayTime, default: (OverlayTime?) -> { Panel }): { Panel }
	local panels, ship = default(time), store.ship
	local function add(panel: Panel)
		table.insert(panels, panel)
	end
	if not ship then
		add({ title = "Voyager starts when there are wells.", rows = {} })
		return panels
	end
	local best: number? = store.best
	local rows: { PanelRow } = {
		{
			text = `Beacon {math.min(ship.beacons + 1, flight.BEACONS)} of {flight.BEACONS}`,
			size = 20,
			color = GREEN,
		},
		{ text = if ship.is_scooping then "Fuel: scooping" else "Fuel", bar = ship.fuel, color = ORANGE },
		{ text = "Air", bar = ship.air, color = if ship.air < 0.2 then RED else BLUE },
		{ text = `{ship.steps // 30} s{if best then ` · best {best // 30} s` else ""}` },
	}
	add({ width = 190, rows = rows })
	if store.phase == "ready" then
		add(dialog("Voyager", BLUE, BRIEFING, "Launch"))
	elseif store.phase == "won" then
		add(dialog("Home!", GREEN, store.reason, "Fly again"))
	elseif store.phase == "lost" then
		add(dialog("Lost in space", RED, store.reason, "Fly again"))
	end
	return panels
end

return nil
