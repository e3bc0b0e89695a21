-- Prints whom a monster attacks, one name a line. The players wander, so that over a session each
-- is as near as any other and should be picked as often.
-- usage: lua5.4 monster_log.lua faulty|fixed [PLAYERS] [PICKS] [SEED]
local form = arg[1]
local count = math.tointeger(tonumber(arg[2] or 4))
local picks = tonumber(arg[3] or 10000)
-- The order of the list, which a hash of each player's permanent id decided long ago.
local names = { "ana", "bo", "cy", "dee", "eli", "flo", "gus", "hal" }
if (form ~= "faulty" and form ~= "fixed") or not count or count < 2 or count > #names then
  io.stderr:write("usage: lua5.4 monster_log.lua faulty|fixed [PLAYERS, 2 to 8] [PICKS] [SEED]\n")
  os.exit(2)
end
math.randomseed(math.tointeger(tonumber(arg[4] or 1)))

local function pick_target(distances)
  local total_distance = 0
  for _, distance in ipairs(distances) do total_distance = total_distance + distance end

  -- N weights of 1 - distance / total sum to N - 1, which is 1 only for two players.
  local roll = math.random()
  if form == "fixed" then roll = roll * (#distances - 1) end

  local sum = 0
  for index, distance in ipairs(distances) do
    sum = sum + 1 - distance / total_distance
    if roll < sum then return index end
  end
  return #distances
end

for _ = 1, picks do
  local distances = {}
  for index = 1, count do distances[index] = 1 + 49 * math.random() end
  print(names[pick_target(distances)])
end
