-- Prints the grid cells of objects scattered evenly over an 11 x 11 x 11 world.
--   lua5.4 cells_log.lua cast|floor [ROWS] | fairroll check - --expect grid:-5..5,-5..5,-5..5
local size = 16

-- What a C cast does: it drops the fraction, which rounds toward zero.
local function int(x) return (math.tointeger((math.modf(x)))) end

local round = assert(({ cast = int, floor = math.floor })[arg[1]], "say cast or floor")

local function cell()
    local position = (math.random() - 0.5) * 11 * size
    return round(position / size + 0.5)
end

math.randomseed(3)
for _ = 1, tonumber(arg[2] or 2000) do
    print(cell(), cell(), cell())
end
