-- The same die with the same float-only %, on a number small enough for a float to hold.

local function to_float32(x)
  return (string.unpack("f", string.pack("f", x)))
end

local LIMIT = (1 << 24) // 12 * 12 -- the values from here up would favour the low faces

return {
  expect = "int:0..11",
  sample = function(rng)
    local top
    repeat top = rng:bits(32) >> 8 until top < LIMIT
    return math.fmod(to_float32(top), 12)
  end,
}
