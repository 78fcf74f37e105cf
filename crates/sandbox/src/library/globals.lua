--!nonstrict
-- The basic functions, and the table that holds a mod's own globals.
local tools: any, library: any = ...

type Table = { [any]: any }
type Function = (...any) -> ...any

library.assert, library.getmetatable, library.tonumber = assert, getmetatable, tonumber
library.rawequal, library.rawget, library.rawset = rawequal, rawget, rawset
library.type, library.typeof, library.tostring = type, typeof, tools.text_of
library.select = tools.guard("select", select, 1, 1)
library.store = {}

function library.error(fault: any, level: any)
	tools.check_integer("error", level, 31)
	error(fault, if level == nil then 2 elseif level > 0 then level + 1 else 0)
end

function library.setmetatable(items: Table, metatable: any): any
	if type(metatable) == "table" then
		if rawget(metatable, "__mode") ~= nil then
			error("weak tables empty at no fixed time, so mods cannot have them", 0)
		end
		tools.metatables[metatable] = true
	end
	return setmetatable(items, metatable)
end

-- Running out of memory depends on how much garbage there is, and Luau may keep a higher limit after a stack overflow.
-- So a mod may catch neither error.
local function caught(fault: any): any
	if fault == "not enough memory" then
		tools.run_out_of_memory()
	elseif
		fault == "error in error handling"
		or type(fault) == "string" and string.find(fault, "stack overflow", 1, true)
	then
		tools.stop("stack overflow")
	end
	return if type(fault) == "string" then string.match(fault, "^nullwell:0: (.*)") or fault else fault
end

local function outcome(is_fine: boolean, ...: any): (boolean, ...any)
	if is_fine then
		return true, ...
	end
	return false, caught((...))
end

function library.pcall(...: any): (boolean, ...any)
	return outcome(pcall(...))
end

function library.xpcall(run: Function, handle: Function, ...: any): (boolean, ...any)
	local function handle_caught(fault: any): any
		return (select(2, outcome(pcall(handle, caught(fault)))))
	end
	return outcome(xpcall(run, handle_caught, ...))
end

-- A new global goes into the table that the host names as `keeper`, or else among the mod's own.
tools.globals = setmetatable({ [tools.probing] = false }, {
	__index = library,
	__newindex = function(own: Table, name: string, value: any)
		if not tools.fixed[name] then
			rawset(tools.keeper or own, name, value)
		elseif library[name] ~= value then
			error(`{name} cannot be replaced; assign to its fields`, 0)
		end
	end,
})
tools.fixed = { store = true }
