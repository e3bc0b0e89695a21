-- The roll is scaled to the sum of the weights.

local targets = require("targets")

return {
  params = targets.params,
  expect = targets.law,
  sample = function(_, params)
    local players = targets.players(params)
    local weights, total = targets.weights(players), 0
    for _, weight in ipairs(weights) do total = total + weight end
    return targets.walk(players, weights, math.random() * total)
  end,
}
