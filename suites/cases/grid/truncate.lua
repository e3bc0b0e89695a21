-- int(position / size + 0.5): cell 0 is twice as wide on each axis.

local cells = require("cells")

return cells.mapping(cells.int)
