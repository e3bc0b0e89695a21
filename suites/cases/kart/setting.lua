-- The state is saved in a game setting, which holds a floating-point number and so keeps 53 bits.
local splitmix = require("splitmix")
local state, item

return {
  seed = function(n) state = splitmix.mix(n) end,
  next = function()
    state, item = splitmix.item(state)
    return item
  end,
  save = function() return state + 0.0 end,
  restore = function(setting) state = math.tointeger(setting) end,
}
