--!strict
-- The original game, with its known faults.

settings.strings.wrap = false
settings.strings.measure = "box"
settings.look.strings.line = "chord"
settings.mergers.most_a_step = 1
settings.mergers.swept = false
settings.mergers.spin_aware = false
settings.mergers.eccentric = false
settings.mergers.kick_scale = 0
settings.look.wells.draw_placed = false
settings.look.wells.core_first = 0.06
settings.look.wells.core_ascendant = 0.052
settings.look.wells.core_galaxy = 0.044
settings.look.wells.core_other = 0.032
settings.look.wells.core_stellar = 0.022
settings.look.disks.clearance = 0
