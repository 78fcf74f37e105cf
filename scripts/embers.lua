--!strict
-- A universe of fire and ash, in which every well wears a ring as hot as its feeding.
-- It teaches: looks, which change the picture and never the universe.

settings.look.background = "#070201"
settings.look.torus.color = "#160705"
settings.look.torus.rim_color = "#ff5a1f"
settings.look.field.web_color = "#ffb070"
settings.look.field.haze_color = "#b3260a"
settings.look.matter.gas_color = "#c2280c"
settings.look.matter.dense_gas_color = "#ffd04a"
settings.look.matter.young_color = "#fff3d0"
settings.look.matter.old_color = "#9a8f8a"
settings.look.shine.quasar_color = "#ffb050"

function rules.look.wells.style(sighting: Sighting, default: (Sighting?) -> WellStyle): WellStyle
	local style = default(sighting)
	local heat = math.min(sighting.well.eddington, 1)
	style.drawn = sighting.well.kind == "well"
	style.ring_color = string.format("#ff%02x%02x", 60 + 195 * heat, 200 * heat * heat)
	return style
end
