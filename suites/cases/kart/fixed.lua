-- The fix: the whole state is saved in a setting as text, and assigned straight back.
local splitmix = require("splitmix")
local state, item

return {
  seed = function(n) state = splitmix.mix(n) end,
  next = function()
    state, item = splitmix.item(state)
    return item
  end,
  save = function() return string.format("%x", state) end,
  restore = function(setting) state = tonumber(setting, 16) end,
}
