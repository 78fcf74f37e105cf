--!nonstrict
-- The parts of the API that are quicker in Lua than in Rust.
local tools: any = ...

type Table = { [any]: any }

local text_of, uncounted = tools.text_of, tools.uncounted

-- A proxy for dotted names, such as `settings.wells.quasar_ratio`. `look` returns a path's value, and whether it is a
-- group. Values are cached until the second result is called. A rebuilt mod may have created different groups so far,
-- so no work is counted for creating them.
local function tree(root: string, look: any, assign: (string, any) -> ()): (any, () -> ())
	local nodes: { [string]: any }, caches: { Table } = {}, {}
	local function forget()
		for _, cache in caches do
			table.clear(cache)
		end
	end
	local function node(prefix: string): any
		-- Always created, so that the stack grows as deep for a known group as for a new one.
		local proxy = newproxy(true)
		if nodes[prefix] then
			return nodes[prefix]
		end
		local cache: any = setmetatable({}, {
			__index = look and function(known: Table, key: any): any
				local path = prefix .. text_of(key)
				local value, is_group = look(path)
				known[key] = if is_group then uncounted(node, path .. ".") else value
				return rawget(known, key)
			end,
		})
		local metatable = getmetatable(proxy)
		metatable.__index, metatable.__metatable = cache, root
		function metatable.__newindex(_: any, key: any, value: any)
			assign(prefix .. text_of(key), value)
			uncounted(forget)
		end
		function metatable.__tostring(): string
			return string.sub(root .. "." .. prefix, 1, -2)
		end
		nodes[prefix] = proxy
		table.insert(caches, cache)
		return proxy
	end
	return node(""), forget
end

-- Each entry of the buffer is a row, a column and a well's id or 0. The row and column are overwritten with the field
-- there.
local function sample(field: (...number?) -> (any, any), places: buffer, rows: number, cols: number, limit: number)
	for at = 0, buffer.len(places) - 1, 24 do
		local row, col, id =
			buffer.readf64(places, at), buffer.readf64(places, at + 8), buffer.readf64(places, at + 16)
		local down, across = field(row, col, rows, cols, if id > 0 then id else nil)
		local are_numbers = type(down) == "number" and type(across) == "number"
		if not (are_numbers and math.abs(down) <= limit and math.abs(across) <= limit) then
			error(`a field must return two numbers within ±{limit}, not {text_of(down)}, {text_of(across)}`, 0)
		end
		buffer.writef64(places, at, down)
		buffer.writef64(places, at + 8, across)
	end
end

return { tree = tree, sample = sample }
