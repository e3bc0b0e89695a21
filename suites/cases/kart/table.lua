-- A fixed table of 256 random items, and an index that is small enough to store.
local splitmix = require("splitmix")
local items, state, index = {}, 0, 0
for i = 0, 255 do
  state, items[i] = splitmix.item(state)
end

return {
  seed = function(n) index = splitmix.mix(n) & 255 end,
  next = function()
    index = (index + 1) & 255
    return items[index]
  end,
  save = function() return index end,
  restore = function(saved) index = saved end,
}
