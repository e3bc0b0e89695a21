-- What the faulty and the fixed monster share: players, their distances and their weights.

local targets = {}

local NAMES = { "ana", "bo", "cy", "dee", "eli", "fay", "gus", "hal" }
local DISTANCE = { ana = 30, bo = 10, cy = 25, dee = 15, eli = 20, fay = 35, gus = 12, hal = 28 }

targets.params = { N = { min = 2, max = #NAMES, default = 4 } }

-- The list in the order that the harness asks for, or else the first N players.
function targets.players(params)
  return params.labels or table.move(NAMES, 1, params.N, 1, {})
end

-- Nearer players weigh more. N such weights sum to N - 1.
function targets.weights(players)
  local total, weights = 0, {}
  for _, name in ipairs(players) do total = total + DISTANCE[name] end
  for i, name in ipairs(players) do weights[i] = 1 - DISTANCE[name] / total end
  return weights
end

function targets.law(params)
  local players = targets.players(params)
  local entries = {}
  for i, weight in ipairs(targets.weights(players)) do
    entries[i] = string.format("%s=%.17g", players[i], weight)
  end
  return "weights:" .. table.concat(entries, ",")
end

function targets.walk(players, weights, roll)
  for i, weight in ipairs(weights) do
    roll = roll - weight
    if roll < 0 then return players[i] end
  end
  return players[#players]
end

return targets
