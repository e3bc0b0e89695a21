-- floor(position / size + 0.5): every cell is as wide as the next.

return require("cells").mapping(math.floor)
