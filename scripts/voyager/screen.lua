--!strict
-- It teaches: the camera, polygons, marks on the screen, and a panel with bars and a button.

local flight = require("flight")

local GREEN, ORANGE, BLUE, RED = "#5dff9d", "#ffb347", "#7fdcf5", "#ff6a5c"
local HULL = { { 2.6, 0 }, { -1.6, 1.6 }, { -0.8, 0 }, { -1.6, -1.6 } }
local FLAME = { { -1.1, 0.6 }, { -4.2, 0 }, { -1.1, -0.6 } }
local ARROW = { { 16, 0 }, { 0, 8 }, { 4, 0 }, { 0, -8 } }
local BRIEFING = "Reach five green beacons before the air runs out."
	.. "\nDive through an orange ring for speed, fuel and points: the closer, the more. Red is death."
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
	if not ship then
		return marks
	end
	local scale: number = flight.scale()
	local row, col = place_of(ship, time)
	local function add(mark: Mark)
		table.insert(marks, mark)
	end
	local function ring(place: any, radius: number, width: number, color: string, opacity: number)
		add({
			shape = "ring",
			row = place.row,
			col = place.col,
			radius = radius * scale,
			width = width,
			color = color,
			opacity = opacity,
		})
	end
	local function disc(place: any, radius: number, color: string)
		add({ shape = "disc", row = place.row, col = place.col, radius = radius * scale, color = color })
	end
	local function part(at: any, turn: number, outline: { { number } }, size: number, color: string)
		local points: { { number } } = {}
		for index, point in outline do
			points[index] = { point[1] * size * scale, point[2] * size * scale }
		end
		add({ shape = "polygon", row = at.row, col = at.col, points = points, turn = turn, color = color })
	end
	local function shout(text: string, y: number, color: string)
		add({ shape = "label", x = time.width / 2, y = y, text = text, size = 28, color = color })
	end

	local hazards = flight.hazards()
	for _, well in hazards do
		ring(well, flight.SLING_RADIUS, 2, ORANGE, if well.id == ship.spent then 0.3 else 1)
		disc(well, flight.CRASH_RADIUS, RED)
		disc(well, 0.75 * flight.CRASH_RADIUS, "#000000")
	end
	if store.phase ~= "flying" then
		return marks
	end
	-- Where the ship would coast: orange after a slingshot, and all red if that ends in a crash.
	local ghost = { row = row, col = col, v_row = ship.v_row, v_col = ship.v_col, spent = ship.spent }
	local path, is_doomed = {}, false
	while #path < 60 and not is_doomed do
		is_doomed = flight.coast(ghost, hazards, 2)
		table.insert(path, { row = ghost.row, col = ghost.col, is_slung = ghost.spent ~= ship.spent })
	end
	for index = 2, #path, 2 do
		local dot = path[index]
		disc(dot, 1, "#000000")
		disc(dot, 0.65, if is_doomed then RED elseif dot.is_slung then ORANGE else BLUE)
	end
	local here = { row = row, col = col }
	if ship.is_burning then
		part(here, ship.heading, FLAME, 1.3 + 0.3 * math.sin(2 * time.tempo), ORANGE)
	end
	part(here, ship.heading, HULL, 1.75, "#000000")
	part(here, ship.heading, HULL, 1.2, "#ffffff")

	ring(ship.beacon, flight.BEACON_RADIUS + 0.4 * math.sin(time.tempo / 4), 4, GREEN, 1)
	if ship.beacons + 1 < flight.BEACONS then
		local onward = flight.way(ship.beacon, ship.after)
		part(ship.beacon, onward, ARROW, 0.3, GREEN)
	end
	local turn = math.pi / 2 - flight.way(ship, ship.beacon)
	local x, y = time.width / 2 + 70 * math.cos(turn), time.height / 2 + 70 * math.sin(turn)
	add({ shape = "polygon", x = x, y = y, points = ARROW, turn = turn, color = GREEN, opacity = 0.8 })
	if ship.news and ship.steps - ship.news.step < 45 then
		shout(ship.news.text, time.height / 4, if ship.news.is_beacon then GREEN else ORANGE)
	end
	if ship.fuel < 0.2 or ship.air < 0.2 then
		shout(if ship.fuel == 0 then "No fuel!" elseif ship.air < 0.2 then "Low air" else "Low fuel", 40, RED)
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
	local rows: { PanelRow } = {
		{ text = `Beacons {ship.beacons} of {flight.BEACONS}`, size = 20, color = GREEN },
		{ text = "Fuel", bar = ship.fuel, color = if ship.fuel < 0.2 then RED else ORANGE },
		{ text = "Air", bar = ship.air, color = if ship.air < 0.2 then RED else BLUE },
		{ text = `Score {ship.score} · best {store.best or 0}` },
	}
	add({ width = 190, rows = rows })
	if store.phase == "ready" then
		add(dialog("Voyager", BLUE, BRIEFING, "Launch"))
	elseif store.phase ~= "flying" then
		local text = `{store.reason}\n{ship.score} points{if store.is_best then ": a new best!" else "."}`
		if store.phase == "won" then
			add(dialog("Home!", GREEN, text, "Fly again"))
		else
			add(dialog("Lost in space", RED, text, "Fly again"))
		end
	end
	return panels
end

return nil
