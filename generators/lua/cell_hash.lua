-- A hash, and a poor one: mirrored cells such as (1, 1, z) and (-1, -1, z) collide.

return {
  width = 32,
  hash = function(x, y, z) return x * 73856093 ~ y * 19349663 ~ z * 83492791 end,
}
