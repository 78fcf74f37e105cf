--!strict
-- The original game, with its known faults.

settings.strings.wrap = false
settings.strings.measure = "box"
settings.look.strings.line = "chord"
settings.mergers.most_a_step = 1
settings.mergers.swept = false
settings.mergers.spin_aware = false
settings.mergers.kick_scale = 0
settings.look.wells.draw_placed = false
