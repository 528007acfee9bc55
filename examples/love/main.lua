-- Lead the wisp to the gems with the mouse.
--
--   love build/examples/love [--demo FRAMES PICTURE.png]   plays by itself, and saves the last frame
local mote = require("mote")
local C = mote.C

local GEMS = { { 300, 170 }, { 640, 390 }, { 800, 250 }, { 420, 330 }, { 130, 420 } }

local world, coins, purse, wisp, gem
local x, y, vx, vy = 100, 420, 0, 0
local gemIndex, score, bursts = 1, 0, {}

local function steer(targetX, targetY, dt)
  vx, vy = vx + (14 * (targetX - x) - 5 * vx) * dt, vy + (14 * (targetY - y) - 5 * vy) * dt
  x, y = x + vx * dt, y + vy * dt
  C.mote_move(world.c, wisp, x, y, 0, 1, false)

  local gemX, gemY = unpack(GEMS[gemIndex])
  if (gemX - x) ^ 2 + (gemY - y) ^ 2 < 30 ^ 2 then
    -- Handles are boxed integers, so a table is keyed by their string form.
    local burst = world:play(coins, gemX, gemY)
    bursts[tostring(burst)] = burst
    gemIndex = gemIndex % #GEMS + 1
    C.mote_teleport(world.c, gem, GEMS[gemIndex][1], GEMS[gemIndex][2], 0, 1, false)
  end
  for _, burst in pairs(bursts) do C.mote_move_field(world.c, burst, purse, x, y) end

  C.mote_update(world.c, dt)
  for event in world:events() do
    if event.kind == C.MOTE_EVENT_DEATH then score = score + 1 end
    if event.kind == C.MOTE_EVENT_FINISHED then bursts[tostring(event.instance)] = nil end
  end
end

local function demo(frames, path)
  for _ = 1, frames do steer(GEMS[gemIndex][1], GEMS[gemIndex][2], 1 / 60) end
  love.update = nil
  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(path, "wb"))
    assert(file:write(picture:encode("png"):getString()))
    file:close()
    print(score .. " coins")
    love.event.quit()
  end)
end

function love.load(args)
  love.graphics.setBackgroundColor(0.04, 0.06, 0.125)
  love.graphics.setNewFont(22)

  world = mote.newWorld()
  world:play(mote.load("effects/night.toml"), 480, 270)
  gem = world:play(mote.load("effects/gem.toml"), unpack(GEMS[gemIndex]))
  wisp = world:play(mote.load("effects/wisp.toml"), x, y)
  coins = mote.load("effects/coins.toml")
  purse = C.mote_find_field(coins, "purse")

  if args[1] == "--demo" then demo(tonumber(args[2]), args[3]) end
end

function love.update(dt)
  steer(love.mouse.getX(), love.mouse.getY(), math.min(dt, 0.05))
end

function love.draw()
  world:draw()
  love.graphics.print(score .. " coins", 20, 16)
end
