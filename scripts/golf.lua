--!strict
-- A game: fling wells through five green rings, in as few shots as you can. Gravity bends every shot.
-- It teaches: `store`, random numbers, drawing, readouts and notices.

local HOLES = 5
local GREEN = "#5dff9d"
-- As shares of the field's rows: a ring's radius, and how far from it a shot must start.
local RADIUS, TEE = 0.04, 0.15

type Place = { row: number, col: number }

local function rows_apart(a: Place, b: Place): number
	local life = world.life()
	local down, across = math.abs(a.row - b.row), math.abs(a.col - b.col)
	down = math.min(down, life.rows - down)
	across = math.min(across, life.cols - across)
	return math.sqrt(down * down + across * across) / life.rows
end

local function next_hole()
	local life = world.life()
	store.hole, store.ball = (store.hole or 0) + 1, nil
	store.ring = { row = math.random() * life.rows, col = math.random() * life.cols }
end

local function sink(ball: WellInfo)
	world.remove_well(ball.id)
	world.ripple({ row = ball.row, col = ball.col, share = 0.5 })
	if store.hole < HOLES then
		next_hole()
	else
		store.ring, store.ball = nil, nil
		world.add_find({ title = "Round complete", text = `{HOLES} rings in {store.shots} shots.`, pops = true })
	end
end

on("well_born", function(well: WellBorn)
	local ring: Place? = store.ring
	if ring and well.placed then
		store.shots = (store.shots or 0) + 1
		store.ball = if rows_apart({ row = well.row, col = well.col }, ring) > TEE then well.id else nil
	end
end)

on("step", function()
	local id: number? = store.ball
	local ball = if id then world.well(id) else nil
	if ball and rows_apart({ row = ball.row, col = ball.col }, store.ring) < RADIUS then
		sink(ball)
	elseif not store.hole and world.life().epoch == "physical" then
		next_hole()
	end
end)

function rules.look.overlay(time: OverlayTime, default: (OverlayTime?) -> { Mark }): { Mark }
	local marks, ring, rows = default(time), store.ring, world.life().rows
	local function add(mark: Mark)
		table.insert(marks, mark)
	end
	if ring then
		add({ shape = "ring", row = ring.row, col = ring.col, radius = RADIUS * rows, width = 3, color = GREEN })
		add({ shape = "ring", row = ring.row, col = ring.col, radius = TEE * rows, opacity = 0.4, color = GREEN })
	end
	add({
		shape = "readout",
		text = if store.hole
			then `Golf: ring {store.hole} of {HOLES} · shots: {store.shots or 0}`
			else "Golf: play starts at the Physical Nova",
		tooltip = "Drop a well outside the faint ring, and fling it through the bright one.",
	})
	return marks
end
