--!nonstrict
-- Keys come in one order: numbers, strings, false, true. Neither that order nor the work that is counted for it may
-- depend on where a key lies in its table.
local tools: any, library: any = ...

type Table = { [any]: any }

local KEY_RANKS: { [string]: number } = { number = 1, string = 2, boolean = 3 }
local UNORDERED = "keys that are tables or functions have no fixed order; use ids as keys"

local function precedes(a: any, b: any): boolean
	local rank, other = KEY_RANKS[type(a)], KEY_RANKS[type(b)]
	if not (rank and other) then
		return not rawequal(a, b) and error(UNORDERED, 0)
	elseif rank ~= other then
		return rank < other
	end
	return if rank == KEY_RANKS.boolean then b and not a else a < b
end

-- The number of keys, and whether they are just the whole numbers up to that.
local function survey(name: string, items: Table): (number, boolean)
	if type(items) ~= "table" then
		error(`{name} needs a table, not {type(items)}`, 0)
	end
	local count, last, is_ordered = 0, 0, true
	for key in next, items do
		local kind = type(key)
		count += 1
		is_ordered = is_ordered and KEY_RANKS[kind] ~= nil
		last = if kind == "number" and key >= 1 and key % 1 == 0 then math.max(last, key) else math.huge
	end
	if not is_ordered and count > 1 then
		error(UNORDERED, 0)
	end
	return count, last == count
end

local function sorted_keys(items: Table): { any }
	local keys: { any }, strings, numbers, texts = {}, {}, 0, 0
	for key in next, items do
		if type(key) == "number" then
			numbers += 1
			keys[numbers] = if key == 0 then 0 else key -- which may be -0
		elseif type(key) == "string" then
			texts += 1
			strings[texts] = key
		end
	end
	table.sort(keys)
	table.sort(strings)
	table.move(strings, 1, texts, numbers + 1, keys)
	keys[#keys + 1] = if rawget(items, false) ~= nil then false else nil
	keys[#keys + 1] = if rawget(items, true) ~= nil then true else nil
	-- A lone key needs no order.
	if #keys == 0 then
		keys[1] = next(items)
	end
	return keys
end

local function ordered_pairs(items: Table): ...any
	local count, is_list = survey("pairs", items)
	local keys, index = if is_list then nil else sorted_keys(items), 0
	return function(): (any, any)
		while index < count do
			index += 1
			local key = if keys then keys[index] else index
			local value = rawget(items, key)
			if value ~= nil then
				return key, value
			end
		end
		return nil, nil
	end
end

-- Iteration with `next` keeps a cursor, so that it is not quadratic. The host clears the cursors between steps.
local cursors: any = setmetatable({}, { __mode = "k" })

-- In one pass and with no sort, since `next(t)` is how Lua asks whether a table is empty.
local function first_key(items: Table): any
	local least, rank, count, is_ordered = nil :: any, math.huge, 0, true
	for key in next, items do
		local own = KEY_RANKS[type(key)] or 0
		count, is_ordered = count + 1, is_ordered and own > 0
		if
			own < rank
			or own == rank and own > 0 and (if own == KEY_RANKS.boolean then not key else key < least)
		then
			least, rank = key, own
		end
	end
	if not is_ordered and count > 1 then
		error(UNORDERED, 0)
	end
	return if least == 0 then 0 else least
end

local function ordered_next(items: Table, after: any): (any, any)
	if after == nil and type(items) == "table" then
		local key = first_key(items)
		cursors[items] = nil
		return key, if key ~= nil then rawget(items, key) else nil
	end
	local cursor = cursors[items]
	if not cursor or cursor.key ~= after then
		survey("next", items)
		cursor = { keys = sorted_keys(items), index = 0 }
		cursors[items] = cursor
	end
	repeat
		cursor.index += 1
		cursor.key = cursor.keys[cursor.index]
	until cursor.key == nil or rawget(items, cursor.key) ~= nil and precedes(after, cursor.key)
	return cursor.key, if cursor.key ~= nil then rawget(items, cursor.key) else nil
end

local function next_item(items: Table, index: number): ...any
	local item = rawget(items, index + 1)
	if item ~= nil then
		return index + 1, item
	end
	return nil
end

function library.ipairs(items: Table): ...any
	if type(items) ~= "table" then
		error(`ipairs needs a table, not {type(items)}`, 0)
	end
	return next_item, items, 0
end

-- What a `for … in` visits.
function tools.each(subject: any, ...: any): ...any
	if
		type(subject) == "table"
		and not (tools.has_metamethod(subject, "__iter") or tools.has_metamethod(subject, "__call"))
	then
		return ordered_pairs(subject)
	elseif subject == ordered_next and select("#", ...) == 1 then
		return ordered_pairs(...)
	end
	return subject, ...
end

function library.copy(value: any): any
	if type(value) ~= "table" then
		return value
	end
	local twin = {}
	for key, item in ordered_pairs(value) do
		twin[key] = library.copy(item)
	end
	return twin
end

library.next, library.pairs, tools.cursors = ordered_next, ordered_pairs, cursors
