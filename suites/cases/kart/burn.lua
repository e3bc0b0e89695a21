-- The replay stores how many items were given, and burns as many draws to get back in step. But
-- the roulette draws again whenever it lands on the item just given, and nobody counts those.
local splitmix = require("splitmix")
local race_seed, state, given, last

local function seed(n)
  race_seed, state, given, last = n, splitmix.mix(n), 0, nil
end

local function draw()
  local item
  state, item = splitmix.item(state)
  return item
end

return {
  seed = seed,
  next = function()
    local item = draw()
    if item == last then item = draw() end
    given, last = given + 1, item
    return item
  end,
  save = function() return { seed = race_seed, given = given } end,
  restore = function(saved)
    seed(saved.seed)
    for _ = 1, saved.given do last = draw() end
    given = saved.given
  end,
}
