-- `next() % 12` in a language whose % exists only for 32-bit floats.

local function to_float32(x)
  return (string.unpack("f", string.pack("f", x)))
end

return {
  expect = "int:0..11",
  sample = function(rng)
    -- The silent cast keeps 24 bits of the word, and those it drops are the low ones.
    return math.fmod(to_float32(rng:bits(32)), 12)
  end,
}
