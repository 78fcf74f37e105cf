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
	on: "gas" | "stars" | "wells" | string,
	--- The acceleration at a place, along rows and along columns. `rows` and `cols` are the field's size.
	field: (row: number, col: number, rows: number, cols: number) -> (number, number),
	--- The rows of the grid on which the field is sampled for gas and stars.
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
