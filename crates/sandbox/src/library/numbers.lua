--!nonstrict
-- `math`, `bit32` and `^`, with the same bits on every machine.
local tools: any, library: any = ...

type Table = { [any]: any }

local guard, pow = tools.guard, tools.pow

function tools.power(base: any, exponent: any): any
	local x, y = tonumber(base), tonumber(exponent)
	return if x and y then pow(x, y) else base ^ exponent
end

local maths: Table = table.clone(math :: any)
maths.random, maths.randomseed = nil, nil
maths.ldexp = guard("math.ldexp", math.ldexp, 2, 2)
-- `math.noise` rounds its arguments to single precision before it converts them to integers.
maths.noise = guard("math.noise", math.noise, 1, 3, 31)
for _, name in { "max", "min" } do
	local run, label = maths[name], `math.{name}`
	maths[name] = function(...: any): number
		for place = 1, select("#", ...) do
			if type((select(place, ...))) == "string" then
				tools.to_number(label, (select(place, ...)))
			end
		end
		return run(...)
	end
end
for name, portable in tools.portable_math do
	maths[name] = portable
end

-- Where the arguments that count bits start.
local COUNTS: { [string]: number } =
	{ arshift = 2, extract = 2, lrotate = 2, lshift = 2, replace = 3, rrotate = 2, rshift = 2 }

local bits: Table = {}
for name, run in bit32 :: any do
	local counted = if COUNTS[name] then guard(`bit32.{name}`, run, COUNTS[name], 4) else run
	bits[name] = guard(`bit32.{name}`, counted, 1, math.huge, 64)
end

library.math, library.bit32 = table.freeze(maths), table.freeze(bits)
