-- Logs the items' generator over one race: lua5.4 race.lua live|replay [fixed]
-- Live, the spectators' confetti at tick 400 takes three draws from the items' generator. A replay
-- has no spectators. The fix gives the confetti a generator of its own.
package.path = arg[0]:gsub("race%.lua$", "?.lua")
local splitmix = require("splitmix")
local live, fixed = arg[1] == "live", arg[2] == "fixed"

local function generator(seed)
  local state, item = splitmix.mix(seed), nil
  return function()
    state, item = splitmix.item(state)
    return item
  end
end

local items = generator(2024)
local effects = fixed and generator(7) or items

print("tick,site,value")
for tick = 1, 1000 do
  if live and tick == 400 then
    for _ = 1, 3 do
      local colour = effects()
      if effects == items then print(tick .. ",confetti," .. colour) end
    end
  end
  print(tick .. ",item-box," .. items())
end
