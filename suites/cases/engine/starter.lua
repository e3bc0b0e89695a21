-- A starter motor kicks the engine on every tick. The engine catches only while its RPM is inside
-- a window, and one that gets past the window stays "cranking" for ever.

local starter = {}

local WINDOW_LOW, WINDOW_HIGH = 400, 700

-- `limit_step` is given the change in RPM of one tick, and may cut it down.
function starter.property(limit_step)
  return {
    params = {
      inertia = { min = 0.01, max = 2, default = 0.3 },
      torque = { min = 2.0, max = 10.0, default = 4.5 },
    },
    run = function(_, params)
      local rpm = 0
      while rpm < WINDOW_LOW do
        local kick = params.torque * -math.log(1 - math.random())
        rpm = rpm + limit_step(kick / params.inertia, WINDOW_HIGH - WINDOW_LOW)
      end
      assert(rpm <= WINDOW_HIGH, "the RPM jumped the window, so the engine never starts")
    end,
  }
end

return starter
