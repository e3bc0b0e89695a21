-- A grid of cells -5 to 5 on each axis, and the two questions to ask of a way to find a cell.

local cells = {}

local SIZE = 2

-- A cast, which rounds toward zero.
function cells.int(x)
  return x < 0 and math.ceil(x) or math.floor(x)
end

-- For `check`: the cells of a point that is uniform over the grid.
function cells.mapping(round_down)
  local function cell(rng)
    local position = (rng:real() * 11 - 5.5) * SIZE
    return round_down(position / SIZE + 0.5)
  end
  return {
    expect = "grid:-5..5,-5..5,-5..5",
    sample = function(rng) return cell(rng), cell(rng), cell(rng) end,
  }
end

-- For `hunt`: a position lies inside the cell that is found for it.
function cells.property(round_down)
  return {
    run = function(rng)
      local position = (rng:real() * 11 - 5.5) * SIZE
      local scaled = position / SIZE + 0.5
      local cell = round_down(scaled)
      if scaled < cell or scaled >= cell + 1 then
        error(string.format("position / size + 0.5 = %.17g was put in cell %d", scaled, cell))
      end
    end,
  }
end

return cells
