--!strict

local function ship(): any
	return life.store().ship
end

local function launch()
	life.set("matter.parcels", 3000)
	life.press("enter")
end

-- The shortest way from one coordinate or angle to another.
local function offset(from: number, to: number, size: number): number
	return (to - from + size / 2) % size - size / 2
end

test("the ship waits for the launch, turns, and burns fuel to speed up", function()
	life.set("matter.parcels", 3000)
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
	life.step(1300)
	assert(life.store().phase == "lost" and life.screen():find("Fly again"), life.screen())
	life.press("enter")
	assert(life.store().phase == "flying" and ship().fuel == 1, "the ship is new")
end)

test("a pilot who steers for each beacon wins, with fuel from slingshots", function()
	launch()
	local size = world.life()
	while life.store().phase == "flying" do
		local now = ship()
		local down, across = offset(now.row, now.beacon.row, size.rows), offset(now.col, now.beacon.col, size.cols)
		local speed = 0.002 * size.rows / math.sqrt(down * down + across * across)
		local slow_row, slow_col = speed * down - now.v_row, speed * across - now.v_col
		local turn = offset(now.heading, math.atan2(slow_col, slow_row), 2 * math.pi)
		if math.abs(turn) > 0.2 then
			life.press(if turn > 0 then "left" else "right")
		elseif math.sqrt(slow_row ^ 2 + slow_col ^ 2) > 0.0004 * size.rows then
			life.press("up")
		else
			life.step()
		end
	end
	assert(life.store().phase == "won" and ship().slingshots > 0, `{life.screen()} after {ship().steps} steps`)
end)
