-- The cell map's hash as it shipped: each coordinate times an odd constant, all XORed together.
return {
  width = 32,
  hash = function(x, y, z)
    return ((x * 73856093) ~ (y * 19349663) ~ (z * 83492791)) & 0xffffffff
  end,
}
