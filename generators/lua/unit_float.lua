-- A property, and a broken one: the top 128 words round up to 1.0 as 32-bit floats.
--   fairroll hunt generators/lua/unit_float.lua

local function to_float32(x)
  return (string.unpack("f", string.pack("f", x)))
end

return {
  run = function(rng)
    local unit = to_float32(to_float32(rng:bits(32)) / to_float32(0xFFFFFFFF))
    assert(unit < 1, "the unit float reached 1")
  end,
}
