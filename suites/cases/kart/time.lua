-- The clock stands in for a generator. The seed is the player, which it never looks at.
local tick = 0

return {
  seed = function() end,
  next = function()
    tick = tick + 1
    return tick % 14 + 1
  end,
}
