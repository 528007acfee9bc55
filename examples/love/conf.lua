function love.conf(t)
  t.version = "11.4"
  t.window.title = "mote"
  t.window.width, t.window.height = 960, 540
  t.modules.audio, t.modules.sound = false, false
end
