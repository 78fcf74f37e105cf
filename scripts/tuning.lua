--!strict
-- Save this file while Nullwell runs, and the universe changes at once.
-- Take the dashes off a line to try it; put them back to undo it.
-- `nullwell settings` lists all that can be set, and docs/tutorial.md goes further.

-- A threshold: with a lower bar, more wells blaze as quasars.
-- settings.wells.quasar_ratio = 0.02

-- A law: half as much gravity again.
-- settings.gravity.g *= 1.5

-- A colour: green gas.
-- settings.look.matter.gas_color = "#2fff9a"

-- A table: your own tiers of strings.
-- settings.strings.tiers = {
-- 	{ name = "Thread", from = 0, color = "#9fb4c7" },
-- 	{ name = "Cable", from = 40, color = "#ff4fc3", pops = true },
-- }
