--!strict
-- The ship, and what each step does to it. Lengths are in cells of level 6; `scale` fits them to any field.

export type Place = { row: number, col: number }
-- `spent` is the well of the latest slingshot, which gives no second one.
export type Body = { row: number, col: number, v_row: number, v_col: number, spent: number? }
export type Ship = {
	row: number,
	col: number,
	v_row: number,
	v_col: number,
	spent: number?,
	heading: number,
	fuel: number,
	air: number,
	steps: number,
	beacons: number,
	slingshots: number,
	score: number,
	-- The beacon after the next one is laid too, so that the pilot can plan the turn.
	beacon: Place,
	after: Place,
	visited: { [number]: boolean },
	is_burning: boolean,
	news: { text: string, step: number, is_beacon: boolean }?,
}

-- The engine reaches CRUISE and no more, and a full tank changes the velocity by TANK in all.
local TURN, THRUST, CRUISE, TANK = 0.09, 0.026, 0.4, 4.2
-- The speed and fuel that the closest slingshot gives, and the share of speed over CRUISE that a step takes.
local KICK, SCOOP, FADE = 0.6, 0.5, 0.002
-- The steps that full air lasts, what a beacon gives, and how much faster it goes with no fuel for the pumps.
local AIR, BREATH, CHOKE = 900, 0.24, 6

local flight = { BEACONS = 5, BEACON_RADIUS = 10, SLING_RADIUS = 15, CRASH_RADIUS = 3.5 }

function flight.scale(): number
	return world.life().rows / 256
end

-- The direction of the shortest way from one place to another, from rows towards columns, and its length.
function flight.way(from: Place, to: Place): (number, number)
	local life = world.life()
	local down = (to.row - from.row + life.rows / 2) % life.rows - life.rows / 2
	local across = (to.col - from.col + life.cols / 2) % life.cols - life.cols / 2
	return math.atan2(across, down), math.sqrt(down * down + across * across) * 256 / life.rows
end

local function beyond(place: Place, direction: number, distance: number): Place
	local cells = distance * flight.scale()
	return { row = place.row + cells * math.cos(direction), col = place.col + cells * math.sin(direction) }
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

-- A beacon stands in the open behind a fresh well that lies ahead, so each leg offers a slingshot.
local function lay_beacon(from: Place, ahead: number, visited: { [number]: boolean }): Place
	local hazards, least, beacon, host = flight.hazards(), math.huge, beyond(from, ahead, 100), 0
	for _, well in hazards do
		local direction, distance = flight.way(from, well)
		local place = beyond(well, direction + (if math.random() < 0.5 then 0.35 else -0.35), 65)
		local cost = math.abs(distance - 100) - 40 * math.cos(direction - ahead)
		cost += if visited[well.id] then 100 else 0
		-- On a torus the shortest way to a far beacon may not pass its well at all.
		cost += if math.cos(flight.way(from, place) - direction) < 0.8 then 400 else 0
		for _, other in hazards do
			local _, room = flight.way(place, other)
			cost += if room < 38 then 200 else 0
		end
		if cost < least then
			least, beacon, host = cost, place, well.id
		end
	end
	visited[host] = true
	return beacon
end

-- A ship that is under way to its first beacon, unless there are no wells yet.
function flight.new_ship(): Ship?
	local hazards = flight.hazards()
	if #hazards == 0 then
		return nil
	end
	local well, side = hazards[math.random(#hazards)], 2 * math.pi * math.random()
	local start, beacon, visited = beyond(well, side, 40), beyond(well, side + 2, 40), { [well.id] = true }
	local heading = flight.way(start, beacon)
	return {
		row = start.row,
		col = start.col,
		v_row = CRUISE * flight.scale() * math.cos(heading),
		v_col = CRUISE * flight.scale() * math.sin(heading),
		heading = heading,
		fuel = 1,
		air = 1,
		steps = 0,
		beacons = 0,
		slingshots = 0,
		score = 0,
		beacon = beacon,
		after = lay_beacon(beacon, heading, visited),
		visited = visited,
		is_burning = false,
	}
end

function flight.speed(body: Body): number
	return math.sqrt(body.v_row ^ 2 + body.v_col ^ 2) / flight.scale()
end

-- Lets a body fall for so many steps. Says if it has crashed, and how close a slingshot was, from 0 to 1.
function flight.coast(body: Body, hazards: { WellInfo }, steps: number): (boolean, number?)
	local pull = world.gravity_at(body.row + body.v_row * steps / 2, body.col + body.v_col * steps / 2)
	body.row += (body.v_row + pull.row * steps / 2) * steps
	body.col += (body.v_col + pull.col * steps / 2) * steps
	body.v_row += pull.row * steps
	body.v_col += pull.col * steps

	local speed, depth: number? = math.max(flight.speed(body), 1e-9), nil
	local gain = -FADE * steps * math.max(speed - CRUISE, 0)
	for _, well in hazards do
		local direction, distance = flight.way(body, well)
		local is_leaving = body.v_row * math.cos(direction) + body.v_col * math.sin(direction) < 0
		if distance < flight.CRASH_RADIUS then
			return true, nil
		elseif distance < flight.SLING_RADIUS and is_leaving and body.spent ~= well.id then
			-- Gravity alone takes back on the way out what it gave on the way in, so the game adds a kick.
			local closeness = (flight.SLING_RADIUS - distance) / (flight.SLING_RADIUS - flight.CRASH_RADIUS)
			body.spent, depth, gain = well.id, closeness, KICK * closeness
		end
	end
	body.v_row *= 1 + gain / speed
	body.v_col *= 1 + gain / speed
	return false, depth
end

-- The engine swings the velocity to the nose, so the ship goes where it points, at a kick's speed too.
local function steer(ship: Ship)
	ship.heading += (if world.is_down("left") then TURN else 0) - (if world.is_down("right") then TURN else 0)
	local scale, is_braking = flight.scale(), world.is_down("down")
	ship.is_burning = ship.fuel > 0 and (is_braking or world.is_down("up"))
	if ship.is_burning then
		local speed = if is_braking then 0 else math.max(flight.speed(ship), CRUISE)
		local wanted = beyond({ row = 0, col = 0 }, ship.heading, speed)
		local down, across = wanted.row - ship.v_row, wanted.col - ship.v_col
		local change = math.sqrt(down * down + across * across) / scale
		local share = THRUST / math.max(change, THRUST)
		ship.v_row += down * share
		ship.v_col += across * share
		ship.fuel = math.max(ship.fuel - change * share / TANK, 0)
	end
end

local function award(ship: Ship, points: number, text: string, is_beacon: boolean)
	ship.score += points
	ship.news = { text = `{text} +{points}`, step = ship.steps, is_beacon = is_beacon }
end

-- Takes a step, and says whether the ship has crashed.
function flight.fly(ship: Ship): boolean
	steer(ship)
	local has_crashed, depth = flight.coast(ship, flight.hazards(), 1)
	ship.steps += 1
	ship.air = math.max(ship.air - (if ship.fuel > 0 then 1 else CHOKE) / AIR, 0)
	if depth then
		ship.slingshots, ship.fuel = ship.slingshots + 1, math.min(ship.fuel + SCOOP * depth, 1)
		local praise = if depth > 0.75 then "Daredevil!" elseif depth > 0.35 then "Slingshot!" else "Graze"
		award(ship, 10 * math.ceil(40 * depth ^ 2), praise, false)
	end
	local _, left = flight.way(ship, ship.beacon)
	if left < flight.BEACON_RADIUS then
		world.ripple({ row = ship.beacon.row, col = ship.beacon.col, share = 0.05 })
		ship.beacons, ship.air = ship.beacons + 1, math.min(ship.air + BREATH, 1)
		award(ship, 100, "Beacon!", true)
		local ahead = flight.way(ship.beacon, ship.after)
		ship.beacon, ship.after = ship.after, lay_beacon(ship.after, ahead, ship.visited)
	end
	return has_crashed
end

return flight
