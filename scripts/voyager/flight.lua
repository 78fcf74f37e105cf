--!strict
-- The ship, and what each step does to it. Lengths are in cells of level 6, and `scale` fits them to any field.

type Place = { row: number, col: number }
export type Ship = {
	row: number,
	col: number,
	v_row: number,
	v_col: number,
	heading: number,
	fuel: number,
	air: number,
	steps: number,
	beacons: number,
	slingshots: number,
	-- The next beacon, the well that it stands by, and the side that it is on.
	beacon: Place,
	host: number,
	bearing: number,
	visited: { [number]: boolean },
	is_burning: boolean,
	-- The step at which the latest slingshot ended, and whether one is under way.
	scooped: number?,
	is_scooping: boolean,
}

local TURN, THRUST, BURN = 0.11, 0.012, 1 / 200
-- The steps that a full tank of air lasts, and the share of it that a beacon gives.
local AIR, BREATH = 1200, 0.2
-- The fuel that a step within a well's scooping radius gives.
local SCOOP = 0.012

local flight = { BEACONS = 5, BEACON_RADIUS = 6, SCOOP_RADIUS = 12, CRASH_RADIUS = 1.6 }

function flight.scale(): number
	return world.life().rows / 256
end

-- The shortest way from one place to another, along rows and columns, and its length.
function flight.way(from: Place, to: Place): (number, number, number)
	local life = world.life()
	local down = (to.row - from.row + life.rows / 2) % life.rows - life.rows / 2
	local across = (to.col - from.col + life.cols / 2) % life.cols - life.cols / 2
	return down, across, math.sqrt(down * down + across * across)
end

-- The black holes that count: the hearts of galaxies or, with none, the heaviest.
function flight.hazards(): { WellInfo }
	local hazards = {}
	for place, well in world.wells() do
		if well.kind == "well" and (well.heart or place <= 8) then
			table.insert(hazards, well)
		end
	end
	return hazards
end

-- The next beacon stands behind the nearest well that has had none, off to one side.
local function pick_host(ship: Ship)
	local nearest = math.huge
	for _, well in flight.hazards() do
		local down, across, distance = flight.way(ship, well)
		distance += if ship.visited[well.id] then 1e6 else 0
		if distance < nearest then
			nearest, ship.host = distance, well.id
			ship.bearing = math.atan2(across, down) + (if math.random() < 0.5 then 0.8 else -0.8)
		end
	end
	ship.visited[ship.host] = true
end

local function place_beacon(ship: Ship)
	local host, distance = world.well(ship.host), 13 * flight.scale()
	if host then
		ship.beacon = {
			row = host.row + distance * math.cos(ship.bearing),
			col = host.col + distance * math.sin(ship.bearing),
		}
	else
		pick_host(ship)
	end
end

-- A ship in open space, unless there are no wells yet.
function flight.new_ship(): Ship?
	local hazards, life = flight.hazards(), world.life()
	if #hazards == 0 then
		return nil
	end
	local start, room = { row = 0, col = 0 }, -1
	for _ = 1, 12 do
		local place, least = { row = math.random() * life.rows, col = math.random() * life.cols }, math.huge
		for _, well in hazards do
			local _, _, distance = flight.way(place, well)
			least = math.min(least, distance)
		end
		if least > room then
			start, room = place, least
		end
	end
	local ship: Ship = {
		row = start.row,
		col = start.col,
		v_row = 0,
		v_col = 0,
		heading = 0,
		fuel = 1,
		air = 1,
		steps = 0,
		beacons = 0,
		slingshots = 0,
		beacon = start,
		host = 0,
		bearing = 0,
		visited = {},
		is_burning = false,
		is_scooping = false,
	}
	pick_host(ship)
	place_beacon(ship)
	local down, across = flight.way(ship, ship.beacon)
	ship.heading = math.atan2(across, down)
	return ship
end

-- Lets a body fall for so many steps.
function flight.coast(body: { row: number, col: number, v_row: number, v_col: number }, steps: number)
	local pull = world.gravity_at(body.row + body.v_row * steps / 2, body.col + body.v_col * steps / 2)
	body.row += (body.v_row + pull.row * steps / 2) * steps
	body.col += (body.v_col + pull.col * steps / 2) * steps
	body.v_row += pull.row * steps
	body.v_col += pull.col * steps
end

local function steer(ship: Ship, scale: number)
	ship.heading += (if world.is_down("left") then TURN else 0) - (if world.is_down("right") then TURN else 0)
	local is_braking = world.is_down("down")
	ship.is_burning = ship.fuel > 0 and (is_braking or world.is_down("up"))
	if ship.is_burning then
		local direction = if is_braking then math.atan2(-ship.v_col, -ship.v_row) else ship.heading
		ship.v_row += THRUST * scale * math.cos(direction)
		ship.v_col += THRUST * scale * math.sin(direction)
		ship.fuel = math.max(ship.fuel - BURN, 0)
	end
end

-- Takes a step, and says whether the ship has crashed.
function flight.fly(ship: Ship): boolean
	local scale, closest = flight.scale(), math.huge
	steer(ship, scale)
	flight.coast(ship, 1)
	ship.steps, ship.air = ship.steps + 1, ship.air - 1 / AIR

	for _, well in flight.hazards() do
		local _, _, distance = flight.way(ship, well)
		closest = math.min(closest, distance / scale)
	end
	if closest < flight.SCOOP_RADIUS then
		ship.fuel = math.min(ship.fuel + SCOOP, 1)
	elseif ship.is_scooping then
		ship.slingshots, ship.scooped = ship.slingshots + 1, ship.steps
	end
	ship.is_scooping = closest < flight.SCOOP_RADIUS

	place_beacon(ship)
	local _, _, left = flight.way(ship, ship.beacon)
	if left < flight.BEACON_RADIUS * scale then
		world.ripple({ row = ship.beacon.row, col = ship.beacon.col, share = 0.05 })
		ship.beacons, ship.air = ship.beacons + 1, math.min(ship.air + BREATH, 1)
		pick_host(ship)
		place_beacon(ship)
	end
	return closest < flight.CRASH_RADIUS
end

return flight
