--!strict

local function ship(): any
	return life.store().ship
end

local function make_quick()
	life.set("matter.parcels", 3000)
	life.set("matter.resolution", 2)
	life.set("gravity.softening", 1)
end

local function launch()
	make_quick()
	life.press("enter")
end

-- The shortest way from one coordinate or angle to another.
local function offset(from: number, to: number, size: number): number
	return (to - from + size / 2) % size - size / 2
end

local function is_flying(): boolean
	return life.store().phase == "flying"
end

local function course(): number
	return math.atan2(ship().v_col, ship().v_row)
end

-- Speeds and distances are in cells of level 6.
local function speed(): number
	return math.sqrt(ship().v_row ^ 2 + ship().v_col ^ 2) * 256 / world.life().rows
end

local function way(place: any): (number, number)
	local now, size = ship(), world.life()
	local down, across = offset(now.row, place.row, size.rows), offset(now.col, place.col, size.cols)
	return math.atan2(across, down), math.sqrt(down * down + across * across) * 256 / size.rows
end

-- Takes a step: turns to a direction, and burns only if the ship is off it or slow.
local function steer(aim: number)
	local turn = offset(ship().heading, aim, 2 * math.pi)
	if math.abs(turn) > 0.06 then
		life.press(if turn > 0 then "left" else "right")
	elseif math.abs(offset(course(), aim, 2 * math.pi)) > 0.1 or speed() < 0.35 then
		life.press("up")
	else
		life.step()
	end
end

local function nearest_well(): WellInfo
	local row: number, col: number = ship().row, ship().col
	return (assert(world.nearest_well(row, col)))
end

-- Flies at the nearest well, to miss it by so much, until a slingshot or the end. Gives the fuel just before.
local function dive(miss: number): number
	launch()
	local fuel = 1
	while is_flying() and ship().slingshots == 0 do
		local direction, distance = way(nearest_well())
		fuel = ship().fuel
		steer(direction + math.asin(math.min(miss / distance, 1)))
	end
	return fuel
end

test("the ship waits for the launch, turns, burns fuel and brakes", function()
	make_quick()
	life.press("up", 10)
	assert(ship().fuel == 1 and life.screen():find("Launch"), "it waits")
	world.press_button("voyager.launch")
	local before = ship()
	life.press("left", 5)
	life.press("up", 20)
	assert(ship().heading ~= before.heading and ship().fuel < 1, "it has turned and burnt fuel")
	assert(math.abs(offset(ship().heading, course(), 2 * math.pi)) < 0.1, "it goes where it points")
	life.press("down", 15)
	assert(speed() < 0.2, "it brakes")
end)

test("an empty tank soon ends the game, which says why and can be flown again", function()
	launch()
	world.press_key({ key = "left", down = true })
	while is_flying() and ship().fuel > 0 do
		life.press("up", 10)
	end
	life.step(150)
	assert(life.store().phase == "lost" and life.screen():find("fuel ran out"), life.screen())
	life.press("enter")
	assert(is_flying() and ship().fuel == 1 and ship().score == 0, "the ship is new")
end)

test("a close slingshot gives speed, fuel and points", function()
	local fuel = dive(8)
	assert(is_flying() and ship().score >= 100 and life.screen():find("! +", 1, true), life.screen())
	assert(ship().fuel > fuel, "it has scooped fuel")
	life.step(30)
	assert(speed() > 0.6, `{speed()} is well over the engine's 0.4, even after the climb out`)
end)

test("one that is too close is a crash", function()
	dive(0)
	assert(life.store().phase == "lost" and life.screen():find("black hole"), life.screen())
end)

test("a pilot who slings round the wells on the way wins, and sets a best score", function()
	launch()
	while is_flying() do
		local aim, left = way(ship().beacon)
		local well = nearest_well()
		local direction, distance = way(well)
		local side = offset(direction, aim, 2 * math.pi)
		if well.id ~= ship().spent and distance < left and math.abs(side) < 1 then
			aim = direction + math.sign(side) * math.asin(math.min(10 / distance, 1))
		end
		steer(aim)
	end
	assert(life.store().phase == "won" and ship().slingshots > 0, life.screen())
	assert(life.screen():find("a new best"), life.screen())
	local score = ship().score
	life.press("enter")
	assert(life.screen():find(`Score 0 · best {score}`), "the best is kept")
end)
