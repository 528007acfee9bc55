-- The fountain on LÖVE's ParticleSystem. Only update() is timed, which works out sizes and colours
-- too: draw() makes the vertices, but cannot be timed apart from the driver.

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.load(arguments)
  local count = tonumber(arguments[1])
  local texture = love.graphics.newImage(love.image.newImageData(8, 8))
  local fountain = love.graphics.newParticleSystem(texture, 2 * count)
  fountain:setEmissionRate(count / 2)
  fountain:setParticleLifetime(1, 3)
  fountain:setSpeed(200, 400)
  fountain:setDirection(math.rad(-90))
  fountain:setSpread(math.rad(50))
  fountain:setLinearAcceleration(0, 300)
  fountain:setLinearDamping(60 * (1 / 0.99 - 1))
  fountain:setSizes(1, 0.25)
  fountain:setColors(1, 0.88, 0.5, 1, 1, 0.125, 0, 0)
  for _ = 1, 64 do fountain:update(0.05) end

  local best, items = math.huge, 0
  local steps = math.ceil(200000 / count)
  for _ = 1, 12 do
    local start = os.clock()
    items = 0
    for _ = 1, steps do
      fountain:update(1 / 60)
      items = items + fountain:getCount()
    end
    best = math.min(best, (os.clock() - start) / items)
  end
  print(string.format("result %f %f", best * 1e9, items / steps))
  love.event.quit()
end
