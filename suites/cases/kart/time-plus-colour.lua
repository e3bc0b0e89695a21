-- The clock again, with the player's colour added so that no two get the same item.
local tick, colour = 0, 0

return {
  seed = function(player) colour = player end,
  next = function()
    tick = tick + 1
    return (tick + colour) % 14 + 1
  end,
}
