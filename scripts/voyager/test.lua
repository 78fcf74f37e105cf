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

test("the ship waits for the launch, turns, and burns fuel to speed up", function()
	make_quick()
	life.press("up", 10)
	assert(ship().fuel == 1 and life.screen():find("Launch"), "it waits")
	world.press_button("voyager.launch")
	local before = ship()
	life.press("left", 5)
	life.press("up", 20)
	assert(ship().heading ~= before.heading and ship().fuel < 1, "it has turned and burnt fuel")
	assert(ship().v_row ^ 2 + ship().v_col ^ 2 > before.v_row ^ 2 + before.v_col ^ 2, "it is faster")
end)

test("a pilot who does nothing loses, and can fly again", function()
	launch()
	while life.store().phase == "flying" do
		life.step(50)
	end
	assert(life.store().phase == "lost" and life.screen():find("Fly again"), life.screen())
	life.press("enter")
	assert(life.store().phase == "flying" and ship().fuel == 1, "the ship is new")
end)

-- The velocity that a pilot wants: towards the beacon, and round any well that is close.
local function course(now: any, size: LifeInfo): (number, number)
	local function towards(place: any): (number, number, number)
		local down, across = offset(now.row, place.row, size.rows), offset(now.col, place.col, size.cols)
		local distance = math.sqrt(down * down + across * across)
		return down / distance, across / distance, distance / size.rows
	end
	local down, across = towards(now.beacon)
	local host: number = now.host
	local well_down, well_across, distance = towards(world.well(host) or now.beacon)
	local fear = math.max(1 - distance / 0.05, 0)
	return 0.0025 * size.rows * (down - 2 * fear * well_down),
		0.0025 * size.rows * (across - 2 * fear * well_across)
end

test("a pilot who steers for each beacon wins, with fuel from slingshots", function()
	launch()
	local size = world.life()
	while life.store().phase == "flying" do
		local now = ship()
		local v_row, v_col = course(now, size)
		local turn = offset(now.heading, math.atan2(v_col - now.v_col, v_row - now.v_row), 2 * math.pi)
		if math.abs(turn) > 0.2 then
			life.press(if turn > 0 then "left" else "right")
		elseif math.sqrt((v_row - now.v_row) ^ 2 + (v_col - now.v_col) ^ 2) > 0.0003 * size.rows then
			life.press("up")
		else
			life.step()
		end
	end
	assert(life.store().phase == "won" and ship().slingshots > 0, `{life.screen()} after {ship().steps} steps`)
end)
