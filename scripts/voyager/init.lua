--!strict
-- Reach five beacons before the air runs out. Fuel is short, but a close pass of a black hole scoops more.
-- It teaches: keys, the gravity at a place, pausing, and a mod in several files. `screen.lua` draws it.

local flight = require("flight")
require("screen")

claim_key("left", "Turn left")
claim_key("right", "Turn right")
claim_key("up", "Thrust")
claim_key("down", "Brake")
claim_key("enter", "Launch, or fly again")

settings.field.lifetime = 100000

-- A universe with nothing in it yet gets a sky of galaxies.
local function make_sky(life: LifeInfo)
	world.skip_to_matter({ keep_laws = true })
	for place = 0, 7 do
		local row = (place % 2 + 0.3 + 0.4 * math.random()) * life.rows / 2
		local col = (place + math.random() / 2) * life.cols / 8
		world.spawn_galaxy({
			row = row,
			col = col,
			mass = 1500 + 1500 * math.random(),
			retrograde = place % 3 == 0,
		})
	end
end

local function prepare()
	local life = world.life()
	if life.epoch == "data" then
		make_sky(life)
	end
	store.ship = flight.new_ship()
	store.phase = if store.ship then "ready" else nil
end

local function finish(phase: string, reason: string)
	store.phase, store.reason = phase, reason
	if phase == "won" then
		store.best = math.min(store.best or math.huge, store.ship.steps)
	end
	world.ripple({ row = store.ship.row, col = store.ship.col, share = 0.3 })
end

local function launch()
	if store.phase == "flying" then
		return
	elseif store.phase ~= "ready" then
		prepare()
	end
	store.phase = store.ship and "flying"
	world.pause(false)
end

on("start", function()
	if not store.phase then
		prepare()
	end
end)

on("key", function(key: KeyEvent)
	if key.key == "enter" and key.down then
		launch()
	end
end)

on("button", function(button: ButtonPress)
	if button.name == "voyager.launch" then
		launch()
	end
end)

on("step", function()
	if not store.phase then
		prepare()
	elseif store.phase == "flying" then
		local ship = store.ship
		local has_crashed = flight.fly(ship)
		if has_crashed then
			finish("lost", "You fell into a black hole.")
		elseif ship.beacons == flight.BEACONS then
			finish("won", `All beacons in {ship.steps // 30} s. Slingshots: {ship.slingshots}.`)
		elseif ship.air <= 0 then
			finish("lost", "The air ran out.")
		end
	end
end)

metric("voyager.beacons", function(): number?
	return store.ship and store.ship.beacons
end)
