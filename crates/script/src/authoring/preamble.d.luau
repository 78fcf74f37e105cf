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
