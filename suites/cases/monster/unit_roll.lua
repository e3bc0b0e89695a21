-- A roll in [0, 1) against weights that sum to N - 1: the first players take every roll.

local targets = require("targets")

return {
  params = targets.params,
  expect = targets.law,
  sample = function(_, params)
    local players = targets.players(params)
    return targets.walk(players, targets.weights(players), math.random())
  end,
}
