-- A generator: Lua's own math.random, which in a generator script is left as it is.
--   fairroll test lua:generators/lua/math_random.lua --bytes 16M

return {
  width = 64,
  seed = math.randomseed,
  next = function() return math.random(0) end,
}
