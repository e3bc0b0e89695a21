-- A rare large kick takes the RPM over the whole window in one tick.

return require("starter").property(function(step) return step end)
