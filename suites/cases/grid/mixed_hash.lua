-- The fix: mix after each coordinate, so that no sign or order can cancel another.
local function mix(h)
  h = h + 0x9e3779b97f4a7c15
  h = (h ~ (h >> 30)) * 0xbf58476d1ce4e5b9
  h = (h ~ (h >> 27)) * 0x94d049bb133111eb
  return h ~ (h >> 31)
end

return {
  width = 64,
  hash = function(x, y, z) return mix(mix(mix(x) + y) + z) end,
}
