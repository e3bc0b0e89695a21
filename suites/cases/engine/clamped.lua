-- No step is wider than the window.

return require("starter").property(math.min)
