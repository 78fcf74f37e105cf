--!nonstrict
-- `table` and `#`. They use `border`, which depends only on a table's contents, and they count the items they move.
local tools: any, library: any = ...

type Table = { [any]: any }

local border, guard = tools.border, tools.guard

-- Work up to this amount costs less than counting it would.
local FREE_WORK = 256
-- Items that are shifted for one unit of work.
local SHIFTED = 8
-- `unpack({ 1, nil, 3 })` gives all three: it continues past this many holes in a row.
local MAX_HOLES = 3

local function charge(work: number)
	if work > FREE_WORK then
		tools.charge(work)
	end
end

local function length_for(name: string, list: Table): number
	if type(list) ~= "table" then
		error(`{name} needs a table, not {type(list)}`, 0)
	end
	return border(list)
end

local function integer(name: string, value: any): number
	tools.check_integer(name, value, 32)
	return (math.modf(tonumber(value) or error(`{name} needs a number, not {type(value)}`, 0)))
end

function tools.length(value: any): number
	if type(value) == "table" and (getmetatable(value) == nil or not tools.has_metamethod(value, "__len")) then
		return border(value)
	end
	return #value
end

function library.rawlen(value: any): number
	return if type(value) == "table" then border(value) else rawlen(value)
end

local tables: Table = {
	clone = table.clone,
	create = guard("table.create", table.create, 1, 1),
	freeze = table.freeze,
	isfrozen = table.isfrozen,
	pack = table.pack,
}

for name, run in { clear = table.clear, find = guard("table.find", table.find, 3, 3), maxn = table.maxn } :: Table do
	tables[name] = function(list: Table, ...: any): ...any
		charge(length_for(`table.{name}`, list))
		return run(list, ...)
	end
end

function tables.getn(list: Table): number
	return length_for("table.getn", list)
end

local concat = guard("table.concat", table.concat, 3, 4)
function tables.concat(list: Table, separator: any, first: any, last: any): string
	local length = length_for("table.concat", list)
	charge(length)
	return concat(list, separator, first, if last == nil then length else last)
end

local spread = guard("unpack", table.unpack, 2, 3)
function tables.unpack(list: Table, first: any, last: any): ...any
	local length = length_for("unpack", list)
	if last == nil then
		last = length
		local place = length + 1
		while place <= last + MAX_HOLES + 1 do
			last = if rawget(list, place) ~= nil then place else last
			place += 1
		end
	end
	return spread(list, first, last)
end

function tables.move(list: Table, first: any, last: any, place: any, target: any): Table
	first, last = integer("table.move", first), integer("table.move", last)
	charge(last - first)
	return table.move(list, first, last, integer("table.move", place), target)
end

function tables.insert(list: Table, ...: any)
	local length, count, place, item = length_for("table.insert", list), select("#", ...), ...
	if count == 1 then
		place, item = length + 1, place
	elseif count == 2 then
		place = integer("table.insert", place)
		if place >= 1 and place <= length then
			charge((length - place) / SHIFTED)
			table.move(list, place, length, place + 1)
		end
	else
		error("wrong number of arguments to table.insert", 0)
	end
	rawset(list, place, item)
end

function tables.remove(list: Table, index: any): ...any
	local length = length_for("table.remove", list)
	local place = if index == nil then length else integer("table.remove", index)
	if place < 1 or place > length then
		return
	end
	local item = rawget(list, place)
	charge((length - place) / SHIFTED)
	table.move(list, place + 1, length, place)
	rawset(list, length, nil)
	return item
end

local function is_less(a: any, b: any): boolean
	return a < b
end

-- This never calls a mod's `__lt`, so its work need not be counted.
local function is_plainly_less(a: any, b: any): boolean
	return if type(a) == "table" then error("attempt to compare a table with another type", 0) else a < b
end

-- Without a function to call, a sort of long strings could not be stopped.
function tables.sort(list: Table, precedes: any)
	local length = length_for("table.sort", list)
	charge(length)
	local items = table.move(list, 1, length, 1, table.create(length, false))
	if precedes == nil and type(items[1]) ~= "table" then
		tools.uncounted(table.sort, items, is_plainly_less)
	else
		table.sort(items, if precedes == nil then is_less else precedes)
	end
	table.move(items, 1, length, 1, list)
end

library.table, library.unpack = table.freeze(tables), tables.unpack
