-- floor is right on exact negative integers too.

return require("cells").property(math.floor)
