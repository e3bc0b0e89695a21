-- A sound generator, seeded with one of 42,070 numbers that the game draws at the start of a race.
local splitmix = require("splitmix")
local state, item

return {
  seed = function(n) state = splitmix.mix((splitmix.mix(n) >> 1) % 42070) end,
  next = function()
    state, item = splitmix.item(state)
    return item
  end,
}
