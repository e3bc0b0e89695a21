-- The tempting fix. It passes any sampling test, and is wrong on exact negative integers.

local cells = require("cells")

return cells.property(function(x)
  return x < 0 and cells.int(x) - 1 or cells.int(x)
end)
