--!strict
-- Run it with `nullwell play --mod` and this folder, then edit it: each save takes effect at once.
-- `nullwell settings` lists every setting, and your editor completes the rest from nullwell.d.luau.

-- A setting.
settings.wells.quasar_ratio = 0.05

-- A slider of your own.
setting("starter.loudness", { default = 2, min = 0, max = 8, help = "What a merger's waves are multiplied by." })

-- A law of nature. `default` is the law as it was.
function rules.mergers.radiated(pair: Binary, default: (Binary?) -> number): number
	return math.min(settings.starter.loudness * default(pair), 0.9)
end

-- An event. What must be remembered goes in `store`.
on("merger", function(merger: Merger)
	store.mergers = (store.mergers or 0) + 1
	if store.mergers % 25 == 0 then
		print(`merger {store.mergers} made a well of mass {math.round(merger.mass)}`)
	end
end)
