-- The mod as it shipped. A replay stores the race's seed, but not how far the generator has come.
local splitmix = require("splitmix")
local race_seed, state, item

local function seed(n)
  race_seed, state = n, splitmix.mix(n)
end

return {
  seed = seed,
  next = function()
    state, item = splitmix.item(state)
    return item
  end,
  save = function() return race_seed end,
  restore = seed,
}
