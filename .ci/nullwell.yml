# The globals of a mod, for selene. Their types are in docs/reference/nullwell.d.luau.
globals:
  after: { any: true }
  copy: { any: true }
  emit: { any: true }
  forces: { any: true }
  "on": { any: true }
  rules: { any: true }
  setting: { any: true }
  settings: { any: true }
  store: { any: true }
  world: { any: true }
