--!nonstrict
-- `string` and `utf8`, without addresses, the sign of NaN, or a call that could take long.
local tools: any, library: any = ...

type Table = { [any]: any }

local guard = tools.guard

-- Processors differ in the sign and the payload of the NaN that they make.
local NAN = math.abs(0 / 0)
local FORMAT_BITS: { [string]: number } = { c = 32, d = 64, i = 64, o = 64, u = 64, x = 64, X = 64 }

local function size_of(text: any): number
	return if type(text) == "string" then #text else #tools.text_of(text)
end

local strings: Table = table.clone(string :: any)

for name, places in
	{
		byte = { 2, 3 },
		char = { 1, math.huge },
		find = { 3, 3 },
		gsub = { 4, 4 },
		match = { 3, 3 },
		rep = { 2, 2 },
		sub = { 2, 3 },
		unpack = { 3, 3 },
	}
do
	strings[name] = guard(`string.{name}`, strings[name], places[1], places[2])
end

-- Luau's own makes all the pieces in one call, which takes minutes if they share a hash.
function strings.split(text: any, separator: any): { string }
	separator = if separator == nil then "," else separator
	local pieces, count, start, length = {}, 0, 1, string.len(text)
	if separator == "" then
		for place = 1, length do
			pieces[place] = string.sub(text, place, place)
		end
		return pieces
	end
	repeat
		local first, last = string.find(text, separator, start, true)
		count += 1
		pieces[count] = string.sub(text, start, if first then first - 1 else length)
		start = (last or length) + 1
	until not first
	return pieces
end

for _, name in { "find", "gmatch", "gsub", "match", "split" } do
	local run = strings[name]
	strings[name] = function(text: any, pattern: any, ...: any): ...any
		local length, sought = size_of(text), size_of(pattern)
		if length * sought > tools.search then
			error(`string.{name} would take too long to seek {sought} bytes among {length}`, 0)
		end
		return run(text, pattern, ...)
	end
end

local rep = strings.rep
function strings.rep(text: any, times: any): string
	if size_of(text) * (tonumber(times) or 0) > tools.memory then
		error("string.rep would use more memory than a mod may have", 0)
	end
	return rep(text, times)
end

-- Passed as a parameter, `unpack` is not a builtin. The builtin's fast path would count less work for some tables.
local spread = guard("unpack", table.unpack, 1, 0)

local function is_plain(value: any): boolean
	local kind = type(value)
	if kind == "table" or kind == "function" or kind == "string" and #value > 100 then
		return false
	end
	local number = tonumber(value)
	return not number or math.abs(number) < 2 ^ 31
end

local function unsigned_if_nan(name: string, value: any): any
	local number = tools.to_number(name, value)
	return if number ~= number then NAN else value
end

local function format_with_care(format: string, values: Table): string
	local place = 0
	for letter in string.gmatch(format, "%%[-+ #%d.]*(.)") do
		if letter ~= "%" then
			place += 1
			local value = values[place]
			if FORMAT_BITS[letter] then
				tools.check_integer(`%{letter}`, value, FORMAT_BITS[letter])
			elseif letter == "*" then
				values[place] = tools.text_of(value)
			elseif letter ~= "s" and letter ~= "q" then
				values[place] = unsigned_if_nan(`%{letter}`, value)
			end
		end
	end
	return string.format(format, spread(values, 1, values.n))
end

-- Backticks call this too.
function strings.format(format: any, ...: any): string
	for place = 1, select("#", ...) do
		if not is_plain((select(place, ...))) then
			return format_with_care(format, table.pack(...))
		end
	end
	return string.format(format, ...)
end

function strings.pack(format: any, ...: any): string
	local values, place = table.pack(...), 0
	for letter in string.gmatch((string.gsub(format, "X.", "")), "[bBhHlLjJTiIfdncsz]") do
		place += 1
		if string.find("bBhHlLjJTiI", letter, 1, true) then
			tools.check_integer("string.pack", values[place], 64)
		elseif string.find("fdn", letter, 1, true) then
			values[place] = unsigned_if_nan("string.pack", values[place])
		end
	end
	return string.pack(format, spread(values, 1, values.n))
end

local codes: Table = table.clone(utf8 :: any)
codes.char = guard("utf8.char", utf8.char, 1, math.huge)
for _, name in { "codepoint", "len", "offset" } do
	codes[name] = guard(`utf8.{name}`, codes[name], 2, 3)
end

local next_code = guard("utf8.codes", (utf8.codes("")), 2, 2)
function codes.codes(text: string): ...any
	return next_code, select(2, utf8.codes(text))
end

library.string, library.utf8 = table.freeze(strings), table.freeze(codes)
