-- A mapping: a weighted pick from whatever list the law gives.
--   fairroll check pcg64 --map lua:generators/lua/loot.lua --exact

return {
  expect = "weights:sword=5,shield=3,gem=1",
  sample = function(_, params)
    local total = 0
    for _, weight in ipairs(params.weights) do total = total + weight end
    local roll = math.random(total)
    for i, weight in ipairs(params.weights) do
      roll = roll - weight
      if roll <= 0 then return params.labels[i] end
    end
  end,
}
