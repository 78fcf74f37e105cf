--!nonstrict
-- Builds all that a mod can see. `host` holds the functions that are written in Rust.
local host: any = ...

type Table = { [any]: any }

-- Iteration: keys come in one order, whatever the history of the table.

local KEY_RANKS: { [string]: number } = { number = 1, string = 2, boolean = 3 }

local function precedes(a: any, b: any): boolean
	local rank, other = KEY_RANKS[type(a)], KEY_RANKS[type(b)]
	if not (rank and other) then
		error("keys that are tables or functions have no fixed order; use ids as keys", 0)
	elseif rank ~= other then
		return rank < other
	end
	return if rank == KEY_RANKS.boolean then b and not a else a < b
end

local function is_ordered(items: Table): boolean
	local last: any = nil
	for key in next, items do
		if last ~= nil and key ~= (type(last) == "number" and last + 1 or nil) and not precedes(last, key) then
			return false
		end
		last = key
	end
	return true
end

local function ordered_pairs(items: Table): ...any
	if type(items) ~= "table" then
		error(`pairs needs a table, not {type(items)}`, 0)
	elseif is_ordered(items) then
		return next, items, nil
	end
	local keys, index = {}, 0
	for key in next, items do
		table.insert(keys, key)
	end
	table.sort(keys, precedes)
	return function(): (any, any)
		repeat
			index += 1
		until index > #keys or rawget(items, keys[index]) ~= nil
		return keys[index], if index <= #keys then rawget(items, keys[index]) else nil
	end
end

local function ordered_next(items: Table, after: any): (any, any)
	local least: any = nil
	for key in next, items do
		if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then
			least = key
		end
	end
	return least, if least ~= nil then rawget(items, least) else nil
end

local function has_metamethod(value: any, name: string): boolean
	local metatable = getmetatable(value)
	return type(metatable) == "table" and rawget(metatable, name) ~= nil
end

local function each(subject: any, ...: any): ...any
	if
		type(subject) == "table" and not (has_metamethod(subject, "__iter") or has_metamethod(subject, "__call"))
	then
		return ordered_pairs(subject)
	end
	return subject, ...
end

-- The standard library, less what differs from run to run or escapes the meter.

local function text_of(value: any): string
	local is_address = type(value) == "table" or type(value) == "function"
	return if is_address and not has_metamethod(value, "__tostring") then type(value) else tostring(value)
end

local function set_metatable(items: Table, metatable: any): any
	if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then
		error("weak tables empty at no fixed time, so mods cannot have them", 0)
	end
	return setmetatable(items, metatable)
end

local function copy(value: any): any
	if type(value) ~= "table" then
		return value
	end
	local twin = {}
	for key, item in ordered_pairs(value) do
		twin[key] = copy(item)
	end
	return twin
end

local FREE_LENGTH = 256

-- `cost` gives the work of a call from the list's length and the other arguments.
local function metered(run: (...any) -> ...any, cost: (number, ...any) -> number): (...any) -> ...any
	return function(list: any, ...: any): ...any
		local work = cost(if type(list) == "table" then rawlen(list) else 0, ...)
		if work > FREE_LENGTH then
			host.charge(work)
		end
		return run(list, ...)
	end
end

local function whole(length: number): number
	return length
end

local tables: Table = table.clone(table :: any)
tables.foreach, tables.foreachi = nil, nil
for _, name in { "clear", "concat", "find", "maxn", "sort" } do
	tables[name] = metered(tables[name], whole)
end
tables.insert = metered(table.insert, function(length: number, ...: any): number
	return if select("#", ...) > 1 then length / 8 else 0
end)
tables.remove = metered(table.remove, function(length: number, index: any): number
	return if index then length / 8 else 0
end)
tables.move = metered(table.move, function(_: number, first: any, last: any): number
	return (tonumber(last) or 0) - (tonumber(first) or 0)
end)

local strings: Table = table.clone(string :: any)
function strings.rep(text: string, times: number): string
	if #tostring(text) * (tonumber(times) or 0) > host.memory then
		error("string.rep would use more memory than a mod may have", 0)
	end
	return string.rep(text, times)
end

local maths: Table = table.clone(math :: any)
maths.randomseed = nil
for name, portable in host.math do
	maths[name] = portable
end

-- Dotted names, such as `settings.wells.quasar_ratio`.

-- `look` gives a path's value, and whether it is a group. Values are cached until the second result is called.
local function tree(root: string, look: (string) -> (any, boolean), assign: (string, any) -> ()): (any, () -> ())
	local nodes: { [string]: any }, caches: { Table } = {}, {}
	local function forget()
		for _, cache in caches do
			table.clear(cache)
		end
	end
	local function node(prefix: string): any
		if nodes[prefix] then
			return nodes[prefix]
		end
		local cache: any = setmetatable({}, {
			__index = function(known: Table, key: any): any
				local value, is_group = look(prefix .. text_of(key))
				known[key] = if is_group then node(`{prefix}{key}.`) else value
				return rawget(known, key)
			end,
		})
		local proxy = newproxy(true)
		local metatable = getmetatable(proxy)
		metatable.__index, metatable.__metatable = cache, root
		function metatable.__newindex(_: any, key: any, value: any)
			assign(prefix .. text_of(key), value)
			forget()
		end
		function metatable.__tostring(): string
			return string.sub(`{root}.{prefix}`, 1, -2)
		end
		nodes[prefix] = proxy
		table.insert(caches, cache)
		return proxy
	end
	return node(""), forget
end

local settings, forget_settings = tree("settings", host.look_up_setting, host.assign_setting)

local provided: Table = {
	settings = settings,
	rules = tree("rules", host.look_up_rule, host.assign_rule),
	forces = tree("forces", function(): (any, boolean)
		return nil, false
	end, host.assign_force),
	store = host.store,
	world = host.world,
}

local library: Table = {
	after = host.after,
	copy = copy,
	emit = host.emit,
	on = host.on,
	print = host.print,
	require = host.require,
	setting = host.setting,

	assert = assert,
	error = error,
	getmetatable = getmetatable,
	ipairs = ipairs,
	next = ordered_next,
	pairs = ordered_pairs,
	pcall = pcall,
	rawequal = rawequal,
	rawget = rawget,
	rawlen = rawlen,
	rawset = rawset,
	select = select,
	setmetatable = set_metatable,
	tonumber = tonumber,
	tostring = text_of,
	type = type,
	typeof = typeof,
	unpack = unpack,
	xpcall = xpcall,

	bit32 = bit32,
	math = table.freeze(maths),
	string = table.freeze(strings),
	table = table.freeze(tables),
	utf8 = utf8,

	__each = each,
}
for name, value in provided do
	library[name] = value
end
if host.is_console then
	setmetatable(library, { __index = host.store })
end

local globals = setmetatable({ __probing = false }, {
	__index = table.freeze(library),
	__newindex = function(own: Table, name: string, value: any)
		if provided[name] == nil then
			rawset(if host.is_console then host.store else own, name, value)
		elseif provided[name] ~= value then
			error(`{name} cannot be replaced; assign to its fields`, 0)
		end
	end,
})

-- Overwrites each place in the buffer, a row and a column, with the field there.
local function sample(field: (...number) -> (any, any), places: buffer, rows: number, cols: number, limit: number)
	for at = 0, buffer.len(places) - 1, 16 do
		local down, across = field(buffer.readf64(places, at), buffer.readf64(places, at + 8), rows, cols)
		local are_numbers = type(down) == "number" and type(across) == "number"
		if not (are_numbers and math.abs(down) <= limit and math.abs(across) <= limit) then
			error(`a field must return two numbers within ±{limit}, not {text_of(down)}, {text_of(across)}`, 0)
		end
		buffer.writef64(places, at, down)
		buffer.writef64(places, at + 8, across)
	end
end

return { library = library, globals = globals, forget_settings = forget_settings, sample = sample }
