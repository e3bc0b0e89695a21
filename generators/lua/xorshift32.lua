-- A generator: Marsaglia's xorshift32 (13, 17, 5), with a state that can be saved.
--   fairroll test lua:generators/lua/xorshift32.lua

local MASK = 0xFFFFFFFF
local x

return {
  width = 32,
  seed = function(n) x = n % MASK + 1 end, -- never 0, where it would stay
  next = function()
    x = x ~ (x << 13) & MASK
    x = x ~ (x >> 17)
    x = x ~ (x << 5) & MASK
    return x
  end,
  save = function() return x end,
  restore = function(state) x = state end,
}
