-- The sound generator that several of these mods share: splitmix64, as pure functions of its state.
local splitmix = {}

function splitmix.mix(z)
  z = (z ~ (z >> 30)) * 0xbf58476d1ce4e5b9
  z = (z ~ (z >> 27)) * 0x94d049bb133111eb
  return z ~ (z >> 31)
end

-- Gives the next state and an item from 1 to 14.
function splitmix.item(state)
  state = state + 0x9e3779b97f4a7c15
  return state, (splitmix.mix(state) >> 11) % 14 + 1
end

return splitmix
