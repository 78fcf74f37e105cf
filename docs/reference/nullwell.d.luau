-- Nullwell's Lua API, for editors. It is generated: `nullwell new` writes a fresh copy.

export type SettingOptions = {
	--- A number, a boolean, a colour such as "#ffb347", one of `choices`, or a table.
	default: any,
	min: number?,
	max: number?,
	--- Whether it takes only whole numbers.
	integer: boolean?,
	choices: { string }?,
	unit: string?,
	help: string?,
}

export type Force = {
	--- A species, "wells", or a list of those.
	on: "gas" | "stars" | "wells" | string | { string },
	--- The acceleration at a place, along rows and along columns. `rows` and `cols` are the field's size.
	--- `id` is that of the site or well, and nil for parcels.
	field: (row: number, col: number, rows: number, cols: number, id: number?) -> (number, number),
	--- The rows of the grid on which the field is sampled for parcels.
	rows: number?,
}

--- Declares a setting of the mod's own, such as "wind.strength".
declare function setting(name: string, options: SettingOptions): ()
--- Sends an event. A mod's own events have a dot in their names.
declare function emit(event: string, fields: any?): ()
--- Makes this mod load after the mods named.
declare function after(...: string): ()
--- A deep copy, which can be changed.
declare function copy<T>(value: T): T

--- What the mod remembers. It outlives reloads, saves and rewinds.
declare store: { [any]: any }
declare forces: { [string]: Force }

--- Adds a number to `--json`, the series, sweeps and plots. Its name has a dot, such as "dust.mass".
declare function metric(name: string, measure: () -> number?): ()
--- Takes a key, even a built-in one, and lists it in the help.
declare function claim_key(key: string, help: string): ()

--- In a mod's tests: declares one. Each has a fresh life.
declare function test(name: string, body: () -> ()): ()
--- In a mod's tests: the life under test.
declare life: {
	--- Takes so many steps; by default, one.
	step: (steps: number?) -> (),
	--- Steps until an event comes, and gives it. It fails after so many steps; by default, 5,000.
	await: (event: string, steps: number?) -> any,
	--- Holds a key for so many steps; by default, one.
	press: (key: string, steps: number?) -> (),
	--- Changes a setting. Before the first step or command, it is as `--set` would.
	set: (name: string, value: any) -> (),
	--- A setting's value.
	get: (name: string) -> any,
	--- All events of this name so far.
	events: (event: string) -> { any },
	--- A copy of the mod's store.
	store: () -> any,
	--- What `--json` would print, metrics included.
	report: () -> { [string]: any },
	--- All the words in a frame, a line for each. With a well's id, the rows that mods add to its card too.
	screen: (id: number?) -> string,
}

--- Which part of a text is at its place.
export type Align = "left" | "middle" | "right"

--- A universe above this one, and the well that leads down from it.
export type Ancestor = {
	--- Its seed.
	seed: number,
	--- Its level.
	level: number,
	--- The well.
	well: WellId,
	--- That well's rank at the dive.
	rank: number,
	--- The clock of the universe within that well, relative to its parent's.
	clock: number,
}

--- A well has merged or fed past about an eighth of its universe (`wells.ascendant_factor`).
export type Ascendant = {
	--- The well's id.
	id: WellId,
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its share of its universe.
	share: number,
	--- The mass that the merger radiated, or 0 if the well got there by feeding.
	radiated: number,
}

--- The setup is over, and the universe is about to take its first step.
export type Begun = {
}

--- Two wells about to merge, in the frame of their orbit, whose axis is z.
export type Binary = {
	--- The heavier mass.
	m1: number,
	--- The lighter mass.
	m2: number,
	--- The heavier well's spin.
	chi1: { number },
	--- The lighter well's spin.
	chi2: { number },
	--- Their distance, in units of G·M/c².
	separation: number,
}

--- A button in a mod's panel has been clicked.
export type ButtonPress = {
	--- The button's name.
	name: string,
}

--- One row of a well's card.
export type CardRow = {
	--- The row's name.
	name: string,
	--- The row's value, as text.
	value: string,
}

--- What sent a ripple.
export type Cause = "merger" | "ascendant" | "inspiral" | "sent"

--- The universe within a well.
export type Child = {
	--- Its seed.
	seed: number,
	--- Its level.
	level: number,
	--- The universes above it, from the first down.
	lineage: { Ancestor },
}

--- The player has clicked on the field with the Look tool.
export type Click = {
	--- The row.
	row: number,
	--- The column.
	col: number,
	--- The site or well that is there, if any.
	id: WellId?,
}

--- An sRGB colour, which users write as `"#rrggbb"` or `"#rgb"`.
export type Color = string

--- How one species turns into another. It is applied to each parcel in every turnover.
export type Conversion = {
	--- The species that changes.
	from: string,
	--- What it becomes.
	to: string,
	--- The share that changes in a step, of the parcels that meet the conditions below.
	rate: number,
	--- Only parcels that have been of their species for more than this many steps.
	older_than: number?,
	--- Only where the density is above this, in mass a cell.
	denser_than: number?,
	--- Only where the density is below this.
	thinner_than: number?,
	--- The species whose density is tested. By default it is `from`.
	density_of: string?,
}

--- The data has outgrown the skin, and starts to collapse into Proto Wells.
export type DataNova = {
}

--- A well that is being dived into.
export type Descent = {
	--- The well.
	well: WellInfo,
	--- The signature of its last merger, if it has had one.
	merger: Merger?,
}

--- A well that is about to feed.
export type Feeding = {
	--- The well.
	well: WellInfo,
	--- The gas's surface density round it, in mass a cell.
	density: number,
	--- Its Eddington rate, in mass a step.
	limit: number,
}

--- A piece of the lit grid, measured. Rows and columns are those of cells.
export type FilamentInfo = {
	--- How many cells it has.
	cells: number,
	--- Its length.
	length: number,
	--- Its cell count divided by its length.
	width: number,
	--- The mean row of its cells.
	row: number,
	--- The mean column of its cells.
	col: number,
	--- The row of one end.
	row_a: number,
	--- The column of that end.
	col_a: number,
	--- The row of the other end.
	row_b: number,
	--- The column of the other end.
	col_b: number,
}

--- A notable moment in the life.
export type Find = {
	--- When it happened.
	step: number,
	--- A glyph for it.
	icon: string,
	--- A word or two.
	title: string,
	--- A sentence.
	text: string,
	--- Whether it pops up as a notice, unless notices are quiet.
	pops: boolean,
}

--- A mod has added a find.
export type FindAdded = {
	--- Its title.
	title: string,
	--- Its sentence.
	text: string,
	--- Whether it pops up as a notice.
	pops: boolean,
}

--- The matter at a place, smoothed over twice `matter.resolution`.
export type Flow = {
	--- Its mass a cell.
	density: number,
	--- Its speed along rows, in cells a step.
	v_row: number,
	--- Its speed along columns.
	v_col: number,
}

--- A well that is about to fold cells.
export type Folding = {
	--- The well.
	well: WellInfo,
	--- True at the well's birth; false when it moves in a step.
	born: boolean,
}

--- How a frame is seen.
export type Framing = {
	--- The place that the camera keeps in the middle, if any.
	follow: Vector?,
	--- How many times larger than in the whole view things appear. Multiply it, and the player can still zoom.
	zoom: number,
	--- The camera's elevation, in radians. Over a followed place, 1.55 looks straight down.
	pitch: number,
	--- Whether the field is laid flat.
	flat: boolean,
	--- Whether the window shows the banner that tells the life's story.
	banner: boolean,
	--- Whether the window shows the notices of finds.
	notices: boolean,
	--- Whether the window shows the built-in readouts.
	readouts: boolean,
}

--- How far the painting has come.
export type FrontsInfo = {
	--- How many strokes have been painted or scattered.
	sources: number,
	--- Whether any front still spreads.
	spreading: boolean,
}

--- A galaxy, as measured from the parcels round its heart.
export type Galaxy = {
	--- The id of its heart.
	id: WellId,
	--- What it looks like.
	kind: GalaxyKind,
	--- The mass of each species in it.
	masses: { [string]: number },
	--- The mass of its dark halo.
	halo: number,
	--- Its angular momentum over the maximum for its speeds: 1 for a cold disc, 0 for no net rotation.
	rotation: number,
	--- Its rotation curve: radii in cells, each with the mean speed round the heart in cells a step.
	curve: { { number } },
}

--- What a galaxy looks like.
export type GalaxyKind = "spiral" | "elliptical" | "merging" | "dwarf"

--- Sent periodically for the heaviest pair that is spiralling in.
export type Inspiral = {
	--- The heavier well's id.
	heavier: WellId,
	--- The lighter well's id.
	lighter: WellId,
	--- The row of their centre of mass.
	row: number,
	--- The column of their centre of mass.
	col: number,
	--- Their distance, in cells.
	separation: number,
	--- The orbital energy that they shed in this step, as a mass.
	radiated: number,
}

--- A key has gone down or come up. It is one that a mod has claimed, or one with no built-in use.
export type KeyEvent = {
	--- A lower-case letter, digit or sign, or a word such as "left", "enter" or "f2".
	key: string,
	--- Whether it went down.
	down: boolean,
}

--- The progress of a life, and the size of its field.
export type LifeInfo = {
	--- The Tempo.
	step: number,
	--- `data`, `proto`, `physical` or `source`.
	epoch: string,
	--- The universe's level.
	level: number,
	--- The field's rows.
	rows: number,
	--- The field's columns.
	cols: number,
	--- How far through the physical epoch it is, from 0 to 1.
	point: number,
	--- The most mass that the universe has held.
	mass: number,
}

--- The gravity at a body's place.
export type LocalPull = {
	--- Its strength, in cells a step².
	pull: number,
}

--- Something that a mod draws, either on the field at `row` and `col`, or on the screen at `x` and `y`.
export type Mark = {
	--- Its shape; by default, a dot. A disc or a polygon covers what is behind it, while the others add their light.
	shape: MarkShape?,
	--- Its row. All but a readout need a place.
	row: number?,
	--- Its column.
	col: number?,
	--- Its place on the screen, in points from the left.
	x: number?,
	--- Its place on the screen, in points from the top.
	y: number?,
	--- The row at which a line ends, unless it has `points`.
	to_row: number?,
	--- The column at which a line ends.
	to_col: number?,
	--- Up to 1,000 corners of a polygon or line, as offsets from its place: `{ rows, columns }`, or on the screen `{ x, y }`.
	points: { { number } }?,
	--- The angle by which `points` are turned, in radians, from the first axis towards the second.
	turn: number?,
	--- The radius of a glow, dot, disc or ring: in cells, or on the screen in points.
	radius: number?,
	--- The width of a line or ring, in points.
	width: number?,
	--- Its colour.
	color: Color?,
	--- How strongly it shows, from 0 to 1.
	opacity: number?,
	--- The text of a label or readout.
	text: string?,
	--- A label's font size, in points. If it is given, a label on the field is drawn right at its place, with no plate.
	size: number?,
	--- Which part of a label is at its place, if it is on the screen or has a size; by default, the middle.
	align: Align?,
	--- A readout's tooltip.
	tooltip: string?,
}

--- What a [`Mark`] is.
export type MarkShape = "glow" | "dot" | "disc" | "ring" | "line" | "polygon" | "label" | "readout"

--- The parcels of a region, summed.
export type MatterInfo = {
	--- Their mass.
	mass: number,
	--- How many there are.
	count: number,
	--- The row of their centre of mass, where each is taken at its nearest to the region's middle.
	row: number,
	--- The column of that centre.
	col: number,
	--- Their mean speed along rows, in cells a step.
	v_row: number,
	--- Their mean speed along columns.
	v_col: number,
	--- The spread of their speeds along each axis.
	dispersion: number,
}

--- Two wells have merged. This is the merger's signature.
export type Merger = {
	--- The remnant's id, which was the heavier well's.
	id: WellId,
	--- The remnant's row.
	row: number,
	--- The remnant's column.
	col: number,
	--- The remnant's mass.
	mass: number,
	--- The remnant's share of its universe.
	share: number,
	--- The heavier well, as it was, with its rank.
	heavier: WellInfo,
	--- The lighter well, as it was, with its rank.
	lighter: WellInfo,
	--- The heavier well's share of its universe.
	heavier_share: number,
	--- The lighter well's share of its universe.
	lighter_share: number,
	--- The mass ratio, at most 1.
	q: number,
	--- The size of the heavier well's spin.
	a1: number,
	--- The size of the lighter well's spin.
	a2: number,
	--- The angle between the two spins, in radians.
	theta: number,
	--- The mass that left as waves.
	radiated: number,
	--- The angular momentum that left as waves, in units of G·M²/c.
	spin_out: number,
	--- The size of the remnant's spin.
	final_spin: number,
	--- The unit axis of the remnant's spin, along rows, columns and the normal.
	axis: { number },
	--- The speed of the remnant's recoil, in cells a step.
	kick: number,
	--- The point in the life, from 0 at the Physical Nova to 1 at the return to the Source.
	life: number,
}

--- One name that either of two merging wells has a value for.
export type MergingData = {
	--- The name.
	name: string,
	--- The heavier well's value, if it has one.
	heavier: any?,
	--- The lighter well's value, if it has one.
	lighter: any?,
}

--- One metric over the life so far.
export type MetricSeries = {
	--- Its name.
	name: string,
	--- Each step of the series at which it had a value, with that value.
	points: { { number } },
}

--- A mod has been refused, or has failed and been set aside.
export type ModFailed = {
	--- The mod's name.
	name: string,
	--- The file, line and cause, then the traceback on further lines.
	message: string,
}

--- A mod has been loaded, reloaded or switched on.
export type ModLoaded = {
	--- The mod's name.
	name: string,
	--- Its main file.
	path: string,
}

--- This mod runs, and there is a world: the life has begun, or the mod has been loaded, reloaded or switched on since. No other mod hears it.
export type ModStarted = {
	--- The mod's name.
	name: string,
}

--- One new parcel.
export type NewParcel = {
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its mass.
	mass: number,
	--- Its speed along rows, in cells a step.
	v_row: number?,
	--- Its speed along columns, in cells a step.
	v_col: number?,
}

--- A circular orbit.
export type Orbit = {
	--- The distance between the two, in cells.
	separation: number,
	--- Their relative speed, in cells a step.
	speed: number,
	--- The steps until they merge.
	steps: number,
}

--- When the frame is drawn, and how large.
export type OverlayTime = {
	--- The step, with its fraction. It stops in a pause.
	tempo: number,
	--- How far it is to the next step, from 0 to 1.
	fraction: number,
	--- The viewer's clock.
	seconds: number,
	--- The width of the screen, in points.
	width: number,
	--- The height of the screen, in points.
	height: number,
}

--- Two bodies that are near each other. Either may be a site.
export type Pair = {
	--- The older body.
	a: WellInfo,
	--- The younger body.
	b: WellInfo,
	--- Their distance, in cells.
	distance: number,
}

--- A mod's panel.
export type Panel = {
	--- Its heading, if any.
	title: string?,
	--- Its rows, from the top.
	rows: { PanelRow },
	--- Whether it is in the middle of the screen, rather than on the right.
	middle: boolean?,
	--- Its width in points; by default, 240.
	width: number?,
}

--- One row of a panel: text, a bar with text above it, or a button.
export type PanelRow = {
	--- Its text, which wraps.
	text: string?,
	--- Makes the row a bar, filled to this fraction, from 0 to 1.
	bar: number?,
	--- Makes the row a button, which sends the event `button` with this name.
	button: string?,
	--- Its font size in points; by default, 13.5.
	size: number?,
	--- The colour of its bar or button, or else of its text.
	color: Color?,
}

--- A mod has asked the window to pause, or to resume.
export type Pause = {
	--- Whether to pause.
	paused: boolean,
}

--- The phase of a tool's use.
export type Phase = "press" | "drag" | "release"

--- The overflow has reached the size of the skin: gas appears and protos become sites.
export type PhysicalNova = {
	--- True if a scenario skipped to here, so that no gas or site appears.
	bare: boolean,
}

--- One ring of a profile. Speeds are relative to the site or well, in cells a step.
export type ProfileRing = {
	--- Its middle radius, in cells.
	radius: number,
	--- Its mass.
	mass: number,
	--- Its mass a cell.
	density: number,
	--- Its mean speed round the middle, from rows towards columns.
	around: number,
	--- Its mean speed away from the middle.
	outward: number,
	--- The spread of its speeds along each axis.
	dispersion: number,
}

--- A Proto Well has failed, and its data has gone home.
export type ProtoFailed = {
	--- Its id.
	id: WellId,
}

--- A Proto Well has formed.
export type ProtoFormed = {
	--- Its id, which its site and well will keep.
	id: WellId,
	--- Its row.
	row: number,
	--- Its column.
	col: number,
}

--- A Proto Well, as mods see it.
export type ProtoInfo = {
	--- Its id, which its site and well will keep.
	id: WellId,
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its mass of data. The mean is 1.
	mass: number,
}

--- What a merger leaves, in the frame of the orbit, whose axis is z.
export type Remnant = {
	--- Its spin.
	spin: { number },
	--- Its recoil in the plane, as a share of the speed of light.
	kick: number,
}

--- The life is over. Strings are cleared, and wells stay.
export type ReturnToSource = {
}

--- A train of crests has set out.
export type Ripple = {
	--- The row that it spreads from.
	row: number,
	--- The column that it spreads from.
	col: number,
	--- k: the energy shed, as a share of the matter's total.
	share: number,
	--- What sent it.
	cause: Cause,
}

--- The counts at one step of the life.
export type Sample = {
	--- The step.
	step: number,
	--- Wells, without the stellar ones.
	wells: number,
	--- Quasars.
	quasars: number,
	--- Galaxies.
	galaxies: number,
	--- Mergers so far.
	mergers: number,
	--- Strings so far.
	strings: number,
	--- The share of the universe that is gas.
	gas_share: number,
	--- The share that is stars.
	star_share: number,
	--- The share that is wells.
	well_share: number,
	--- Well #1's share.
	top_share: number,
}

--- Two bodies, of which one pulls the other.
export type Separation = {
	--- How far apart they are, in cells.
	distance: number,
}

--- A setting has a new value.
export type SettingChanged = {
	--- The setting's name.
	name: string,
	--- Its new value.
	value: any,
	--- Where the value came from.
	source: string,
}

--- A well that is about to be drawn, or not.
export type Sighting = {
	--- The well.
	well: WellInfo,
	--- Whether it feeds fast enough to shine.
	feeding: boolean,
	--- Whether it has at least `look.wells.heavy_from` of the heaviest well's mass.
	heavy: boolean,
	--- Whether it is inside a galaxy.
	in_galaxy: boolean,
	--- Whether the player, a scenario or a mod put it here.
	placed: boolean,
	--- Whether the player has selected it.
	selected: boolean,
}

--- A site has joined another site, or been absorbed by a well. This does not count as a merger.
export type SiteJoined = {
	--- The body that remains.
	id: WellId,
	--- The site that is gone.
	site: WellId,
}

--- A new well.
export type SpawnWell = {
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its mass.
	mass: number,
	--- Its speed along rows, in cells a step.
	v_row: number?,
	--- Its speed along columns, in cells a step.
	v_col: number?,
	--- Its spin along rows.
	spin_x: number?,
	--- Its spin along columns.
	spin_y: number?,
	--- Its spin along the normal.
	spin_z: number?,
}

--- A kind of matter. By default it pulls and is pulled, is collisionless, and shines white.
export type SpeciesOptions = {
	--- The colour of its light.
	color: Color?,
	--- The light of a unit of its mass, where that of old stars is 1. At 0 it is unseen, but for any cloud.
	brightness: number?,
	--- The steps in which that light fades to 1/e, from when a parcel becomes this species. By default it never fades.
	fades: number?,
	--- How much of it shows as a nebula of its colour, with wisps and dust lanes as gas has, from 0 to 1.
	cloud: number?,
	--- Whether its gravity pulls others.
	pulls: boolean?,
	--- Whether gravity pulls it.
	pulled: boolean?,
	--- The speed of sound in it, in cells a step. At 0 it has no pressure.
	sound_speed: number?,
	--- The share of its difference from its own local flow that it loses in a step. At 0 it is collisionless.
	drag: number?,
}

--- One Plummer sphere of a dark halo.
export type Sphere = {
	--- Its mass.
	mass: number,
	--- Its Plummer radius, in cells.
	radius: number,
}

--- A step has finished.
export type Step = {
	--- Its number: the Tempo.
	step: number,
}

--- A filament of lit cells has lasted long enough to be a string.
export type StringFound = {
	--- Its number among the universe's strings, from 1.
	id: number,
	--- The row of its centre.
	row: number,
	--- The column of its centre.
	col: number,
	--- Its length, in cells.
	length: number,
	--- The name of its tier.
	tier: string,
	--- Its tier's index in the table, from 0.
	grade: number,
	--- Whether its tier pops a notice.
	pops: boolean,
}

--- A live string, as mods see it.
export type StringInfo = {
	--- Its number.
	id: number,
	--- The name of its tier.
	tier: string,
	--- Its length, in cells.
	length: number,
	--- The row of its centre or, from `nearest_string`, of its nearest cell.
	row: number,
	--- The column of that place.
	col: number,
}

--- A tool in the toolbar.
export type Tool = {
	--- What it does.
	help: string?,
	--- The colour of its ring under the pointer.
	color: Color?,
	--- The radius of that ring, in cells.
	radius: number?,
}

--- A mod's tool has been pressed on the field, dragged or released.
export type ToolUse = {
	--- The tool's name.
	tool: string,
	--- What was done with it.
	phase: Phase,
	--- The row that it is at.
	row: number,
	--- The column that it is at.
	col: number,
	--- How far it has been dragged along rows since it was pressed.
	drag_row: number,
	--- How far it has been dragged along columns since it was pressed.
	drag_col: number,
}

--- A place, step or velocity in the plane, in cells. Cell `(r, c)` covers `[r, r + 1) × [c, c + 1)`.
export type Vector = {
	--- Round the tube.
	row: number,
	--- Round the ring.
	col: number,
}

--- A well has been born, at a site, from dying stars, or placed by the player or a mod.
export type WellBorn = {
	--- Its id.
	id: WellId,
	--- What it is.
	kind: WellKind,
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its mass.
	mass: number,
	--- Whether the player, a scenario or a mod put it there.
	placed: boolean,
	--- The name of the mod that placed it, if one did.
	placed_by: string?,
}

--- A well's permanent id. No two wells of a universe ever share one.
export type WellId = number

--- A well as mods, events and tables see it.
export type WellInfo = {
	--- Its row.
	row: number,
	--- Its column.
	col: number,
	--- Its mass.
	mass: number,
	--- Its speed along rows, in cells a step.
	v_row: number,
	--- Its speed along columns, in cells a step.
	v_col: number,
	--- Its spin along rows.
	spin_x: number,
	--- Its spin along columns.
	spin_y: number,
	--- Its spin along the normal.
	spin_z: number,
	--- Its permanent id.
	id: WellId,
	--- What it is.
	kind: WellKind,
	--- Its rank by mass, heaviest first, from 1. Sites have 0.
	rank: number,
	--- How fast it feeds, as a share of its Eddington rate.
	eddington: number,
	--- Its mass in Suns.
	suns: number,
	--- Whether it is a galaxy's heart.
	heart: boolean,
	--- Whether it is an Ascendant Well.
	ascendant: boolean,
	--- The step of its birth.
	born: number,
}

--- What a heavy body is.
export type WellKind = "site" | "well" | "stellar"

--- The player or a mod has removed a well.
export type WellRemoved = {
	--- Its id.
	id: WellId,
}

--- How a well is drawn.
export type WellStyle = {
	--- Whether it is drawn at all. A click finds it either way.
	drawn: boolean,
	--- What its mark and core are multiplied by.
	scale: number,
	--- The colour of its core.
	core_color: Color,
	--- The colour of its ring and tag.
	ring_color: Color,
	--- The opacity of its ring, from 0 to 1.
	ring_opacity: number,
	--- Whether it has an accretion disk.
	disk: boolean,
	--- The text shown beside it, if not empty.
	tag: string,
}

declare species: { [string]: SpeciesOptions }
declare conversions: { [string]: Conversion }
--- Adds a tool to the toolbar.
declare function add_tool(name: string, options: Tool): ()

declare settings: {
	[string]: any,
	chronicle: {
		--- A child universe is one level lower each time its well's share of the mass falls by this factor.
		level_ratio: number,
		--- Steps between the samples that plots show. In a very long life they are thinned.
		sample_every: number,
	},
	field: {
		--- A well's birth folds the lit cells within this distance into the void.
		birth_fold: number,
		--- How far sources stray from the middle of their clump.
		clump_spread: number,
		--- How many clumps the scattered sources are grouped in.
		clumps: number,
		--- How long after the Physical Nova the universe returns to the Source.
		lifetime: number,
		--- How many sources the seed scatters when nothing is painted.
		sources: number,
	},
	gravity: {
		--- Mesh nodes per softening length. At 2 or more, bodies are also spread more smoothly.
		accuracy: number,
		--- Gravity fades beyond 1 ÷ this, so that galaxies stay apart. At 0 it is the inverse square all the way.
		fading: number,
		--- G, the strength of gravity.
		g: number,
		--- c, the speed of light, which sets the size of horizons.
		light_speed: number,
		--- Pulls between wells, and those of giants, are corrected within this many softenings.
		near_field: number,
		--- A body's reach is ∛(this · G · m): its pull is softened within it, and a bound pair merges.
		reach_factor: number,
		--- The Plummer softening of every pull.
		softening: number,
	},
	halos: {
		--- How fast halos are slowed by the end of a life, so that galaxies stay apart. Placed ones are not.
		brake: number,
		--- How fast the velocities of two overlapping halos converge.
		friction: number,
		--- How much dark matter there is: the halos' mass, over that of their gas and stars.
		mass: number,
		--- At the Physical Nova, the mass of a site's halo is proportional to the site's mass to this power.
		mass_power: number,
		--- The radius of the middle one of a halo's three Plummer spheres.
		size: number,
	},
	look: {
		--- The colour behind the torus.
		background: string,
		--- The vertical field of view of the whole torus.
		field_of_view: number,
		--- The height of the letters of tags and labels.
		label_size: number,
		--- Well labels: name each well and say where it really is.
		labels: boolean,
		--- Show what the eye cannot, in false colour: gas, flow, halos, gravity or ages.
		map: "none" | "gas" | "flow" | "halos" | "gravity" | "ages",
		--- The radius of the symbol for zero mass.
		mark_base: number,
		--- The maximum number of doublings that count.
		mark_doublings: number,
		--- What each doubling of 1 + mass adds to a symbol's radius.
		mark_growth: number,
		--- Symbols that are not to scale shrink on the skin as the camera zooms, by the zoom to this power.
		mark_shrink: number,
		--- Show the wells' rings.
		rings: boolean,
		--- The colour of the selection's marker and trail.
		selection: string,
		disks: {
			--- How many arms a disk has.
			arms: number,
			--- How bright a disk is.
			brightness: number,
			--- The share of its radius that is clear.
			clear: number,
			--- A disk is pushed out to at least this many radii of its core.
			clearance: number,
			--- How much darker it is between the arms.
			contrast: number,
			--- The most samples that are taken round it.
			detail: number,
			--- The share of its radius at which its bright inner edge lies.
			edge: number,
			--- The power by which it fades outwards.
			falloff: number,
			--- Its colour at the inner edge.
			inner_color: string,
			--- The multiple of a well's mark that is added to its disk's radius.
			marks: number,
			--- A disk's maximum radius, as a multiple of its well's size.
			most_sizes: number,
			--- Its colour further out.
			outer_color: string,
			--- Below the maximum, a disk's radius is this times its well's size, plus `marks` times its mark.
			sizes: number,
			--- How far it turns in a frame, at 60 frames a second and the default pace.
			turn: number,
			--- How tightly the arms wind: the radians of phase for each e-fold of the radius.
			winding: number,
		},
		field: {
			--- How strongly the web still shows once matter has appeared.
			afterglow: number,
			--- The colour of the Data Nova.
			data_nova_color: string,
			--- The tube's scale at the first pulse. It grows to 1 by the Data Nova.
			first_scale: number,
			--- The colour of some fronts.
			front_color: string,
			--- The colour of other fronts. Each stroke's front has its own blend of the two.
			front_other_color: string,
			--- The colour of the haze along the web.
			haze_color: string,
			--- The colour that drifts through that haze.
			haze_other_color: string,
			--- How long a nova takes to die down.
			nova_duration: number,
			--- The colour of paint.
			paint_color: string,
			--- The colour of the Physical Nova.
			physical_nova_color: string,
			--- The strength of the glow that trails a front.
			wake: number,
			--- The colour of the web.
			web_color: string,
			--- The width of the web's lines.
			web_width: number,
		},
		halos: {
			--- The colour of their glow.
			color: string,
			--- The colour of their cores.
			core_color: string,
			--- The strength of the cores' light.
			cores: number,
			--- The strength of the wide glow.
			glow: number,
		},
		hoop: {
			--- Its colour.
			color: string,
			--- Its opacity when the well is on the far side.
			far_opacity: number,
			--- Its minimum diameter.
			least: number,
			--- Its maximum diameter.
			most: number,
			--- Its radius, in radii of the core.
			scale: number,
			--- The width of its line.
			width: number,
		},
		matter: {
			--- The strength of the light of young stars, which trace a galaxy's arms.
			arms: number,
			--- How much starlight spills round the stars.
			bloom: number,
			--- The colour of dense gas, where new stars light it.
			dense_gas_color: string,
			--- How much starlight the lanes of dense gas hide.
			dust: number,
			--- How brightly the fountain's sparks shine.
			fountain: number,
			--- The colour of the sparks that show where the fountain throws gas.
			fountain_color: string,
			--- The colour of thin gas. Its hue shifts where it moves at many times the speed of sound.
			gas_color: string,
			--- How brightly gas glows.
			gas_glow: number,
			--- The strength of the haze of thin gas.
			nebula: number,
			--- The colour of old stars.
			old_color: string,
			--- The most stars and knots that are drawn as points. The rest still glow.
			points: number,
			--- The age at which a star is half way from `young_color` to `old_color`.
			reddening: number,
			--- The radius of a star.
			star_size: number,
			--- How brightly stars glow together.
			starlight: number,
			--- A parcel of thin gas is drawn as a streak along the path that it covers in this time.
			streak: number,
			--- The colour of new stars.
			young_color: string,
		},
		protos: {
			--- How much the glow swells from smallest to largest, as a share of its mean.
			breath_depth: number,
			--- The phase difference between protos with consecutive ids.
			breath_offset: number,
			--- How often the glow breathes.
			breath_rate: number,
			--- The colour of the core.
			core_color: string,
			--- The minimum of a proto's whole radius.
			extent: number,
			--- How long a proto flares as it forms, and fades as it fails.
			flare_duration: number,
			--- The width of the glow at zero mass.
			glow_base: number,
			--- The colour of the glow's middle.
			glow_color: string,
			--- What each doubling of 1 + mass adds to the glow's width.
			glow_growth: number,
			--- The minimum width of a proto on screen.
			least: number,
			--- The multiplier used instead of `scale` in a narrow window.
			narrow_scale: number,
			--- A window is narrow under this width.
			narrow_under: number,
			--- The colour of the ring, and of the glow's edge.
			ring_color: string,
			--- The minimum width of the ring, as a share of the proto's whole radius.
			ring_least_width: number,
			--- The radius of the ring.
			ring_radius: number,
			--- The width of the ring.
			ring_width: number,
			--- A proto's core is this many times its mark (PROTO_K).
			scale: number,
		},
		ripples: {
			--- The colour of ripples.
			color: string,
			--- How much fainter each crest is than the one before, as a share of the first.
			crest_fade: number,
			--- How many crests a train has.
			crests: number,
			--- The opacity of a new crest at zero strength.
			fade_base: number,
			--- What full strength adds to the opacity.
			fade_gain: number,
			--- A crest fades as the share of its life that is left, to this power.
			fade_power: number,
			--- The radius at which the first crest starts.
			first_radius: number,
			--- The minimum radius of a crest.
			least_radius: number,
			--- The most that a crest is stretched along columns to be round on the torus.
			most_aspect: number,
			--- How many segments a crest has.
			segments: number,
			--- The gap between crests, as a share of the rows.
			spacing: number,
			--- The strength of a train that carries no energy.
			strength_base: number,
			--- What a train's share k of the universe's mass adds to its strength, which is capped at 1.
			strength_gain: number,
			--- The width of a crest at zero strength.
			width_base: number,
			--- What full strength adds to the width.
			width_gain: number,
		},
		shine: {
			--- The length of a jet at e = 0.
			jet_base: number,
			--- What e = 1 adds to that.
			jet_gain: number,
			--- The greatest length of a jet.
			jet_most: number,
			--- The width of a jet.
			jet_width: number,
			--- How much wider than its core a quasar's glow is at e = 0.
			quasar_base: number,
			--- The colour of a quasar's glow and jets.
			quasar_color: string,
			--- What e = 1 adds to that.
			quasar_gain: number,
			--- How much wider than its core a Seyfert's glow is at e = 0.
			seyfert_base: number,
			--- The colour of a Seyfert's glow.
			seyfert_color: string,
			--- What e = 1 adds to that.
			seyfert_gain: number,
		},
		strings: {
			--- The opacity of a chord.
			chord_opacity: number,
			--- The width of a chord.
			chord_width: number,
			--- The colour of a chord, and of a string's cells.
			gold: string,
			--- A string's cells are gold until this share of the matter is stars.
			gold_until: number,
			--- Which line is drawn for a string.
			line: "filament" | "chord",
			--- The opacity of a filament or spoke.
			opacity: number,
			--- The width of a filament or spoke.
			width: number,
		},
		torus: {
			--- The colour of empty space on the skin. If it is a light colour, everything else is drawn as ink on it.
			color: string,
			--- The radius of the hole.
			hole: number,
			--- The strength of the lattice's lines.
			lattice: number,
			--- How many lattice lines are spaced round the tube. Twice as many are spaced round the ring.
			lattice_lines: number,
			--- The strength of the light along the torus's outline.
			rim: number,
			--- The colour of the light along the torus's outline.
			rim_color: string,
			--- The radius of the grown tube.
			tube: number,
			--- How fast the torus turns.
			turn: number,
		},
		wells: {
			--- The colour of an Ascendant Well's ring and tag.
			ascendant_color: string,
			--- The minimum width of an Ascendant Well's core, as a share of the span.
			core_ascendant: number,
			--- The colour of cores and horizons.
			core_color: string,
			--- The minimum width of Well #1's core, as a share of the torus's span.
			core_first: number,
			--- The minimum width of the core of a well inside a galaxy, as a share of the span.
			core_galaxy: number,
			--- The minimum width of any other well's core, as a share of the span.
			core_other: number,
			--- The minimum width of a stellar well's core, as a share of the span.
			core_stellar: number,
			--- A well that the player or a mod placed, or that is selected, is always drawn.
			draw_placed: boolean,
			--- The opacity of the ring of a light or stellar well, or of one inside a galaxy.
			faint_ring: number,
			--- The colour of Well #1's ring.
			first_color: string,
			--- What a mark inside a galaxy is multiplied by.
			galaxy_scale: number,
			--- A well counts as heavy from this share of the heaviest well's mass, and as light below it.
			heavy_from: number,
			--- The colour of a well's label.
			label_color: string,
			--- How far behind its lenses the skin seems to lie. An Einstein ring's radius is √(2 · horizon · this).
			lens_distance: number,
			--- Heavy wells bend the picture of the skin round them, as a point lens does.
			lensing: boolean,
			--- What an Ascendant Well's ring is multiplied by.
			ring_ascendant: number,
			--- A ring is pushed out to at least this many radii of its core.
			ring_clearance: number,
			--- The colour of a ring.
			ring_color: string,
			--- What Well #1's ring is multiplied by.
			ring_first: number,
			--- The radius of a ring, as a multiple of its well's size.
			ring_radius: number,
			--- The radius of a ring's tube, as a multiple of its well's size.
			ring_tube: number,
			--- What a stellar well's mark is multiplied by.
			stellar_scale: number,
		},
	},
	matter: {
		--- Flows narrower than this are bound, and the expansion leaves them alone.
		bound_within: number,
		--- How fast stars die and give their mass back as gas.
		death_rate: number,
		--- Gas is dense above this many times its initial mean density.
		dense: number,
		--- How fast gas relaxes to the local gas flow.
		drag: number,
		--- How fast the expansion of space brakes large flows by the end of a life. Placed wells do not feel it.
		expansion: number,
		--- How fast young stars and quasars lift the gas round them off the skin, to rain down elsewhere at rest.
		fountain: number,
		--- The fountain runs where its rate, times the density of young stars over the initial mean density of gas, exceeds this. It runs faster further above.
		fountain_hold: number,
		--- How far away the fountain's gas rains down.
		fountain_width: number,
		--- The minimum mass of stars that makes a galaxy.
		galaxy_mass: number,
		--- A galaxy's stars are those within this distance of its heart.
		galaxy_radius: number,
		--- The mass of gas that the Physical Nova brings.
		mass: number,
		--- The largest share of the gas round them that wells can eat in a step.
		most_eaten: number,
		--- How many parcels that gas is cut into. More are finer, and slower.
		parcels: number,
		--- A quasar at its Eddington limit drives the fountain as young stars of this many times its mass would.
		quasar_drive: number,
		--- The distance over which gas density and flow are measured.
		resolution: number,
		--- The speed of sound in gas, which sets its pressure.
		sound_speed: number,
		--- Denser gas forms stars faster, by its density to this power.
		star_power: number,
		--- How fast dense gas turns to stars.
		star_rate: number,
		--- The share of its parcel that a stellar well keeps.
		stellar_share: number,
		--- How many stellar wells a unit mass of dying stars leaves, until there are 100,000 wells.
		stellar_wells: number,
		--- Gas is isothermal, but stiffens above this many times its initial mean density, so that no knot collapses to a point.
		stiff_above: number,
		--- The speed of the eddies that the gas appears with.
		swirl: number,
		--- The width of those eddies.
		swirl_size: number,
		--- The angle by which every velocity turns, as in a Coriolis force. It spins galaxies up. Placed wells do not feel it.
		turning: number,
		--- Steps between turnovers, in which stars form and die and galaxies are counted.
		turnover: number,
		--- How far that gas is spread from the web.
		web_blur: number,
		--- The share of the gas that appears along the web.
		web_share: number,
		--- Stars drive the fountain for this long.
		youth: number,
	},
	mergers: {
		--- When testing whether a pair is bound, its distance is taken to be at least this.
		bound_floor: number,
		--- Waves drag correctly on an eccentric orbit, and make it rounder. Without this, every orbit loses the power of a circular one.
		eccentric: boolean,
		--- The extra distance within which pairs are offered to a mod's merge test.
		extra_reach: number,
		--- Steps between the faint ripples of the strongest inspiral.
		inspiral_every: number,
		--- Bound pairs also lose power within this many times their horizons.
		inspiral_horizons: number,
		--- Bound pairs lose power within this distance.
		inspiral_reach: number,
		--- What the power that bound pairs lose to waves is multiplied by.
		inspiral_scale: number,
		--- What a remnant's recoil is multiplied by.
		kick_scale: number,
		--- The most mergers in one step. The closest pairs go first.
		most_a_step: number,
		--- In a crowd, how many partners are tested for each well in a step.
		partners: number,
		--- Radiated energy depends on the spins. Without this it is the zero-spin polynomial.
		spin_aware: boolean,
		--- Horizons touch at any moment of a step, and not only at its end.
		swept: boolean,
		--- Two bodies touch within this distance, however small their horizons.
		touch: number,
	},
	protos: {
		--- How much the web is blurred to find its densest places.
		blur: number,
		--- How many Proto Wells form, where the web has room.
		count: number,
		--- A site's mass is proportional to the web's density to this power.
		density_power: number,
		--- D: a Proto Well fails with probability 2^(−D).
		dimensions: number,
		--- The share of the overflow at which the last Proto Well forms, which leaves it time to fail.
		formed_by: number,
		--- The sites' mass, as a share of the gas's.
		site_share: number,
		--- The minimum distance between two Proto Wells.
		spacing: number,
	},
	ripples: {
		--- Trains run at the speed of light, and `duration` is ignored.
		at_light_speed: boolean,
		--- The time in which a train crosses half the tube's rows, and fades.
		duration: number,
		--- The wait before an Ascendant's second wave.
		echo: number,
		--- The steps that count as a second of a ripple's age.
		steps_a_second: number,
		--- How many trains run at once. A new one replaces the oldest.
		trains: number,
	},
	strings: {
		--- A path is measured in chords of this many cells, so that a slanted one is not a staircase.
		chord: number,
		--- Pulses between searches.
		every: number,
		--- A string is dropped once it has not been seen for longer than this.
		lost_after: number,
		--- The widest that a string may be: its cell count divided by its length.
		max_width: number,
		--- How a string's length and ends are measured.
		measure: "path" | "box",
		--- A string is announced at this age.
		min_age: number,
		--- No string is shorter than this.
		min_length: number,
		--- The share of a filament's length that is added to `same_within`.
		same_share: number,
		--- A filament matches a known one if their centres are within this distance, plus `same_share` of its length.
		same_within: number,
		--- No string is shorter than the field's shorter side divided by this, rounded.
		side_over: number,
		--- The tiers of rarity: each has a `name`, the length `from` which it applies, a `color`, and whether it `pops` a notice.
		tiers: { any },
		--- Strings, their centres and their tracking wrap across the seams.
		wrap: boolean,
	},
	universe: {
		--- A deeper universe runs on this level's field, and each well stands for many.
		model_level: number,
	},
	wells: {
		--- A well that merges or feeds is Ascendant once its share of the universe, times this, reaches 1.
		ascendant_factor: number,
		--- How fast a site in dense gas becomes a well.
		birth_rate: number,
		--- The most spin that a well is born with.
		birth_spin: number,
		--- The most that a newborn well's spin is tilted from the normal.
		birth_tilt: number,
		--- The time in which a well that feeds at its Eddington limit eats its own mass.
		e_fold: number,
		--- A well's feeding rate is this · G · m · the gas's surface density.
		feeding: number,
		--- A well feeds on the gas within 2·G·m over the square of this, so a giant clears its galaxy's middle.
		gas_speed: number,
		--- A multiplier for the light of a Kerr hole's disc, which takes from 4% to 32% of the gas eaten.
		light_scale: number,
		--- The Eddington ratio from which a well is a quasar.
		quasar_ratio: number,
		--- The Eddington ratio from which a well is a Seyfert.
		seyfert_ratio: number,
		--- How many wells one stellar well stands for (starMult).
		star_mult: number,
		--- How many Suns a unit of mass is at a well's birth.
		suns_per_mass: number,
	},
}

declare rules: {
	chronicle: {
		--- How fast the universe within a well runs, against its parent.
		child_clock: (input: Descent, default: (input: Descent?) -> number) -> number,
	},
	field: {
		--- How far from its path a well folds lit cells: 0 for those it crosses, below 0 for none.
		fold_radius: (input: Folding, default: (input: Folding?) -> number) -> number,
	},
	gravity: {
		--- The pull of a unit mass at a distance, before it is multiplied by G. The default is softened, and fades. Halos follow it too.
		law: (input: Separation, default: (input: Separation?) -> number) -> number,
		--- A body's acceleration under the summed pull of parcels and wells; by default, that pull. The pull of halos is added after it.
		response: (input: LocalPull, default: (input: LocalPull?) -> number) -> number,
	},
	look: {
		--- The camera, and whether the window's banner and notices show. The default is what the player chose.
		framing: (input: OverlayTime, default: (input: OverlayTime?) -> Framing) -> Framing,
		--- The glows, dots, rings, lines, polygons, labels and readouts that mods add to a frame, on the field or on the screen.
		overlay: (input: OverlayTime, default: (input: OverlayTime?) -> { Mark }) -> { Mark },
		--- The panels that mods show, with words, bars and buttons.
		panels: (input: OverlayTime, default: (input: OverlayTime?) -> { Panel }) -> { Panel },
		wells: {
			--- The rows that mods add to the card of the chosen site or well.
			card: (input: WellInfo, default: (input: WellInfo?) -> { CardRow }) -> { CardRow },
			--- Whether a well is drawn, and its size, colours, disk and tag.
			style: (input: Sighting, default: (input: Sighting?) -> WellStyle) -> WellStyle,
		},
	},
	mergers: {
		--- Whether a pair merges. It is asked of pairs that are touching or within reach, usually 2 cells; to be asked from further away, set `mergers.extra_reach` to the extra cells.
		merges: (input: Pair, default: (input: Pair?) -> boolean) -> boolean,
		--- The share of a merging pair's mass that leaves as waves.
		radiated: (input: Binary, default: (input: Binary?) -> number) -> number,
		--- The spin and recoil of a merger's remnant.
		remnant: (input: Binary, default: (input: Binary?) -> Remnant) -> Remnant,
	},
	protos: {
		--- The probability that a Proto Well fails, asked as it forms.
		failure: (input: ProtoInfo, default: (input: ProtoInfo?) -> number) -> number,
	},
	strings: {
		--- Whether a piece of the lit grid, with enough cells, has the shape of a string.
		is_string: (input: FilamentInfo, default: (input: FilamentInfo?) -> boolean) -> boolean,
		--- A string's tier, as a whole number: its place in `strings.tiers`, from 0. Past the last, it is the last.
		rarity: (input: FilamentInfo, default: (input: FilamentInfo?) -> number) -> number,
	},
	wells: {
		--- Whether a merger makes its remnant an Ascendant Well.
		ascendant: (input: Merger, default: (input: Merger?) -> boolean) -> boolean,
		--- The mass that a well with gas round it asks for in a step.
		feeding: (input: Feeding, default: (input: Feeding?) -> number) -> number,
		--- The value that a remnant keeps under a name, or nil. By default it is the heavier well's, or else the lighter's.
		merged_data: (input: MergingData, default: (input: MergingData?) -> any) -> any,
		--- How many wells a universe of a level should have.
		progeny_law: (input: number, default: (input: number?) -> number) -> number,
	},
}

declare world: {
	--- Adds a find. With `pops` it is a notice too.
	add_find: (fields: { title: string, text: string?, icon: string?, pops: boolean? }) -> (),
	--- Gives a site or well a dark halo, or adds to its own.
	add_halo: ((fields: { id: WellId, matter: number }) -> ()) & ((id: WellId, matter: number) -> ()),
	--- Adds an even cloud of any species, in a disc or over the whole field.
	add_matter: (fields: { species: string, mass: number, row: number?, col: number?, radius: number?, count: number?, v_row: number?, v_col: number?, around: number?, dispersion: number?, color: Color? }) -> (),
	--- Adds parcels of one species, all or none.
	add_parcels: (fields: { species: string, parcels: { NewParcel }, color: Color? }) -> (),
	--- Gives a well a new place, mass, velocity or spin.
	change_well: (fields: { id: WellId, row: number?, col: number?, mass: number?, v_row: number?, v_col: number?, spin: { number }? }) -> (),
	--- The seed, level and lineage of the universe within a well. It applies a rule, so only handlers and the console may ask it.
	child_of: ((fields: { id: WellId }) -> Child) & ((id: WellId) -> Child),
	--- Clicks on the field, as the player does.
	click: (fields: { row: number, col: number, id: WellId? }) -> (),
	--- Turns the parcels in a region into another species, and gives their mass.
	convert_matter: (fields: { species: string?, row: number?, col: number?, radius: number?, tinted: Color?, to: string, share: number? }) -> number,
	--- Takes mass from a well, and gives what is left. A well with none left is removed.
	drain_well: ((fields: { id: WellId, mass: number }) -> number) & ((id: WellId, mass: number) -> number),
	--- Returns to the Source now.
	end_life: () -> (),
	--- Erases paint, fronts and folds along a stroke.
	erase: (fields: { points: { Vector }, radius: number? }) -> (),
	--- The latest finds, oldest first.
	finds: (fields: { since: number? }?) -> { Find },
	--- The density and velocity of matter at a place. The first call after any change visits the parcels, and further ones cost next to nothing.
	flow_at: (fields: { row: number, col: number, species: string? }) -> Flow,
	--- How many strokes have been painted, and whether their fronts still spread.
	fronts: () -> FrontsInfo,
	--- The galaxies, measured now, in order of their hearts' mass.
	galaxies: (fields: { id: WellId? }?) -> { Galaxy },
	--- The acceleration that parcels, wells and halos give a light body at a place, in cells a step². The first call after any change costs as much as a step, and further ones next to nothing.
	gravity_at: ((fields: { row: number, col: number }) -> Vector) & ((row: number, col: number) -> Vector),
	--- The spheres that a site's or well's dark halo is made of, if it has one.
	halo_of: ((fields: { id: WellId }) -> { Sphere }) & ((id: WellId) -> { Sphere }),
	--- The id of the well that this one fell into, if it has.
	heir_of: ((fields: { id: WellId }) -> WellId?) & ((id: WellId) -> WellId?),
	--- The circular orbit from which two masses merge after some turns, if the field has room for it.
	inspiral_orbit: ((fields: { m1: number, m2: number, orbits: number }) -> Orbit?) & ((m1: number, m2: number, orbits: number) -> Orbit?),
	--- Whether a key is held. It must be a key that the `key` event reports.
	is_down: ((fields: { key: string }) -> boolean) & ((key: string) -> boolean),
	--- Where the life stands, and the size of its field.
	life: () -> LifeInfo,
	--- What has happened to a well, in words, even if it is gone.
	life_line: ((fields: { id: WellId }) -> { string }) & ((id: WellId) -> { string }),
	--- The universes above this one, from the first down.
	lineage: () -> { Ancestor },
	--- The mass and motion of the parcels in a region, or in the whole field. Each call visits the parcels; for many places, ask `flow_at`.
	matter: (fields: { species: string?, row: number?, col: number?, radius: number?, tinted: Color? }?) -> MatterInfo,
	--- The signatures of the mergers that a well came out of, in order.
	mergers_of: ((fields: { id: WellId }) -> { Merger }) & ((id: WellId) -> { Merger }),
	--- Each metric that mods and plugins have added, at the steps of the series.
	metrics: () -> { MetricSeries },
	--- The live string that comes nearest to a place, and where, if there is any.
	nearest_string: ((fields: { row: number, col: number }) -> StringInfo?) & ((row: number, col: number) -> StringInfo?),
	--- The well nearest to a place, if there is any.
	nearest_well: ((fields: { row: number, col: number }) -> WellInfo?) & ((row: number, col: number) -> WellInfo?),
	--- Paints a stroke, from which a front spreads.
	paint: (fields: { points: { Vector }, radius: number? }) -> (),
	--- Paints runs of cells. Each joined patch is a stroke.
	paint_cells: ((fields: { runs: { { number } } }) -> ()) & ((runs: { { number } }) -> ()),
	--- Pauses or resumes the window. A run with no window ignores it.
	pause: ((fields: { paused: boolean }) -> ()) & ((paused: boolean) -> ()),
	--- Adds many wells, all or none, and gives their ids.
	place_wells: ((fields: { wells: { SpawnWell } }) -> { WellId }) & ((wells: { SpawnWell }) -> { WellId }),
	--- Who placed a well: a mod's name, or "player" for the player, a scenario or a table. A well that was born has none.
	placer_of: ((fields: { id: WellId }) -> string?) & ((id: WellId) -> string?),
	--- Clicks a button of a mod's panel, as the player does.
	press_button: ((fields: { name: string }) -> ()) & ((name: string) -> ()),
	--- Presses or releases a key, as the player does.
	press_key: ((fields: { key: string, down: boolean }) -> ()) & ((key: string, down: boolean) -> ()),
	--- The matter round a galaxy's heart, or any site or well, ring by ring from the inside.
	profile: (fields: { id: WellId, radius: number?, rings: number?, species: string? }) -> { ProfileRing },
	--- The Proto Wells that exist now.
	protos: () -> { ProtoInfo },
	--- Adds to the velocity of the parcels in a region, and gives their mass.
	push_matter: (fields: { species: string?, row: number?, col: number?, radius: number?, tinted: Color?, v_row: number?, v_col: number?, outward: number?, around: number? }?) -> number,
	--- Adds to a well's velocity.
	push_well: (fields: { id: WellId, v_row: number?, v_col: number? }) -> (),
	--- Takes the parcels in a region out of the universe, and gives their mass.
	remove_matter: (fields: { species: string?, row: number?, col: number?, radius: number?, tinted: Color?, share: number? }?) -> number,
	--- Takes a well out of the universe.
	remove_well: ((fields: { id: WellId }) -> ()) & ((id: WellId) -> ()),
	--- Sends a ripple across the skin.
	ripple: (fields: { row: number, col: number, share: number? }) -> (),
	--- The counts of the life so far, every few steps from the Physical Nova.
	series: () -> { Sample },
	--- Stores a value on a well, which keeps it through mergers.
	set_well_data: (fields: { id: WellId, name: string, value: any? }) -> (),
	--- Skips from the data epoch to the physical one, with no gas and no sites.
	skip_to_matter: (fields: { keep_laws: boolean? }?) -> (),
	--- Adds a galaxy, once the Physical Nova has passed, and gives its heart's id.
	spawn_galaxy: (fields: { row: number, col: number, mass: number, v_row: number?, v_col: number?, radius: number?, gas: number?, retrograde: boolean? }) -> number,
	--- Adds a well, and gives its id.
	spawn_well: (fields: { row: number, col: number, mass: number, v_row: number?, v_col: number?, spin_x: number?, spin_y: number?, spin_z: number? }) -> number,
	--- Adds a puff of gas, once the Physical Nova has passed.
	spray: (fields: { row: number, col: number, radius: number, mass: number, v_row: number?, v_col: number? }) -> (),
	--- Every live string, oldest first.
	strings: () -> { StringInfo },
	--- The run summary, as rows of a heading and a line.
	summary: () -> { { string } },
	--- Dyes the parcels in a region, so that they can be followed, and gives their mass.
	tint_matter: (fields: { species: string?, row: number?, col: number?, radius: number?, tinted: Color?, color: Color? }?) -> number,
	--- Uses a mod's tool, as the player does.
	use_tool: (fields: { tool: string, phase: Phase, row: number, col: number, drag_row: number?, drag_col: number? }) -> (),
	--- The site or well with an id, if it still exists.
	well: ((fields: { id: WellId }) -> WellInfo?) & ((id: WellId) -> WellInfo?),
	--- The values that a well keeps, by name.
	well_data: ((fields: { id: WellId }) -> { [string]: any }) & ((id: WellId) -> { [string]: any }),
	--- Every well, stellar ones included, heaviest first. A stellar well stands for many, and is ranked by the mass of one.
	wells: () -> { WellInfo },
	--- The sites and wells that keep a value of this name, oldest first.
	wells_with: ((fields: { name: string }) -> { WellInfo }) & ((name: string) -> { WellInfo }),
}

declare on:
	& ((event: "ascendant", handler: (Ascendant) -> ()) -> ())
	& ((event: "begun", handler: (Begun) -> ()) -> ())
	& ((event: "button", handler: (ButtonPress) -> ()) -> ())
	& ((event: "click", handler: (Click) -> ()) -> ())
	& ((event: "data_nova", handler: (DataNova) -> ()) -> ())
	& ((event: "find_added", handler: (FindAdded) -> ()) -> ())
	& ((event: "inspiral", handler: (Inspiral) -> ()) -> ())
	& ((event: "key", handler: (KeyEvent) -> ()) -> ())
	& ((event: "merger", handler: (Merger) -> ()) -> ())
	& ((event: "mod_failed", handler: (ModFailed) -> ()) -> ())
	& ((event: "mod_loaded", handler: (ModLoaded) -> ()) -> ())
	& ((event: "pause", handler: (Pause) -> ()) -> ())
	& ((event: "physical_nova", handler: (PhysicalNova) -> ()) -> ())
	& ((event: "proto_failed", handler: (ProtoFailed) -> ()) -> ())
	& ((event: "proto_formed", handler: (ProtoFormed) -> ()) -> ())
	& ((event: "return_to_source", handler: (ReturnToSource) -> ()) -> ())
	& ((event: "ripple", handler: (Ripple) -> ()) -> ())
	& ((event: "setting_changed", handler: (SettingChanged) -> ()) -> ())
	& ((event: "site_joined", handler: (SiteJoined) -> ()) -> ())
	& ((event: "start", handler: (ModStarted) -> ()) -> ())
	& ((event: "step", handler: (Step) -> ()) -> ())
	& ((event: "string_found", handler: (StringFound) -> ()) -> ())
	& ((event: "tool", handler: (ToolUse) -> ()) -> ())
	& ((event: "well_born", handler: (WellBorn) -> ()) -> ())
	& ((event: "well_removed", handler: (WellRemoved) -> ()) -> ())
	& (<T>(event: string, handler: (T) -> ()) -> ())
