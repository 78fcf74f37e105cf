--!strict
-- Reach five beacons before the air runs out. A close pass of a black hole gives speed, fuel and points.
-- It teaches: keys, the gravity at a place, pausing, and a mod in several files. `screen.lua` draws it.

local flight = require("flight")
require("screen")

claim_key("left", "Turn left")
claim_key("right", "Turn right")
claim_key("up", "Thrust")
claim_key("down", "Brake")
claim_key("enter", "Launch, or fly again")

settings.field.lifetime = 100000
-- Wells that fed would pull harder in each game, and scores could not be compared.
settings.wells.feeding = 0
-- Stellar wells would look like hazards, and bright galaxies would hide the ship's path.
settings.matter.stellar_wells = 0
settings.look.matter.starlight = 0.3
settings.look.matter.bloom = 0.3

-- A universe with nothing in it yet gets a sky of galaxies.
local function make_sky(life: LifeInfo)
	world.skip_to_matter({ keep_laws = true })
	for place = 0, 11 do
		local row = (place % 2 + place // 2 % 2 / 2 + 0.2 * math.random()) * life.rows / 2
		local col = (place // 2 + 0.2 * math.random()) * life.cols / 6
		world.spawn_galaxy({
			row = row,
			col = col,
			mass = 1200 + 600 * math.random(),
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
	store.is_best = store.ship.score > (store.best or 0)
	store.best = math.max(store.best or 0, store.ship.score)
	world.ripple({ row = store.ship.row, col = store.ship.col, share = 0.3 })
end

local function launch()
	if store.phase ~= "flying" then
		-- The wells have drifted since the last course was laid.
		prepare()
		store.phase = store.ship and "flying"
		world.pause(false)
	end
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
			finish("lost", "You fell into a black hole. Steer away when your path is red.")
		elseif ship.beacons == flight.BEACONS then
			local bonus = 10 * math.ceil(100 * ship.air)
			ship.score += bonus
			finish("won", `All beacons in {ship.steps // 30} s. Air to spare: +{bonus}.`)
		elseif ship.air == 0 and ship.fuel == 0 then
			finish("lost", "The fuel ran out, and the air with it. Slingshots fill the tank.")
		elseif ship.air == 0 then
			finish("lost", "The air ran out. Slingshots make you faster.")
		end
	end
end)

metric("voyager.beacons", function(): number?
	return store.ship and store.ship.beacons
end)
