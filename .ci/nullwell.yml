# The globals of a mod and of its tests, for selene. Their types are in docs/reference/nullwell.d.luau.
globals:
  add_tool: { any: true }
  after: { any: true }
  claim_key: { any: true }
  conversions: { any: true }
  copy: { any: true }
  emit: { any: true }
  forces: { any: true }
  life: { any: true }
  metric: { any: true }
  "on": { any: true }
  rules: { any: true }
  setting: { any: true }
  settings: { any: true }
  species: { any: true }
  store: { any: true }
  test: { any: true }
  world: { any: true }
