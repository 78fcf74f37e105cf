--!nonstrict
-- What the other files of the library share.
local tools: any = ...

type Function = (...any) -> ...any

local function raise_unless(is_fine: boolean, ...: any): ...any
	if is_fine then
		return ...
	end
	error(..., 0)
end

-- Turns a function that returns as `pcall` does into one that raises errors.
function tools.raising(attempt: Function): Function
	return function(...: any): ...any
		return raise_unless(attempt(...))
	end
end

-- Whether a value has a metamethod, even if `__metatable` hides its metatable.
function tools.has_metamethod(value: any, name: string): boolean
	return type(value) == "table"
		and getmetatable(value) ~= nil
		and rawget(tools.raw_metatable(value), name) ~= nil
end

-- `tostring`, without addresses.
function tools.text_of(value: any): string
	local is_address = type(value) == "table" or type(value) == "function"
	return if is_address and not tools.has_metamethod(value, "__tostring") then type(value) else tostring(value)
end

local LONGEST_NUMBER = 400

-- `tonumber`, for an argument of a function that would read thousands of long texts in one call.
function tools.to_number(name: string, value: any): number?
	if type(value) == "string" and #value > LONGEST_NUMBER then
		error(`{name} needs a number, not a text of {#value} bytes`, 0)
	end
	return tonumber(value)
end

-- Processors differ in the integer that they make of NaN, or of a number that does not fit in `bits`.
function tools.check_integer(name: string, value: any, bits: number)
	local number = tools.to_number(name, value)
	if number and not (math.abs(number) < math.ldexp(1, bits - 1)) then
		error(`{name} needs a number between -2^{bits - 1} and 2^{bits - 1}, not {number}`, 0)
	end
end

-- Guards a function that makes integers of its arguments from `first` to `last`.
function tools.guard(name: string, run: Function, first: number, last: number, bits: number?): Function
	local most = math.ldexp(1, (bits or 32) - 1)
	return function(...: any): ...any
		for place = first, math.min(last, select("#", ...)) do
			local value = select(place, ...)
			if type(value) ~= "number" or not (math.abs(value) < most) then
				tools.check_integer(name, value, bits or 32)
			end
		end
		return run(...)
	end
end
