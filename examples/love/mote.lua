-- mote for LÖVE 11: the C API through LuaJIT's FFI, and a world drawn as a Mesh.
-- It looks for mote.h and libmote-c.so in the game's folder.
local ffi = require("ffi")

local header = assert(love.filesystem.read("mote.h"))
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
local C = ffi.load(love.filesystem.getSource() .. "/libmote-c.so")

local mote = { C = C }
local last_error = ffi.new("mote_error")

local function checked(result)
  if last_error.code ~= C.MOTE_OK then error(ffi.string(last_error.message), 3) end
  return result
end

local function options(kind)
  local result = ffi.new("mote_" .. kind .. "_options")
  C["mote_" .. kind .. "_defaults"](result, ffi.sizeof(result))
  return result
end

-- Scenes and their images come through love.filesystem, so they may be in a .love archive.
local last_file -- protected from garbage collection while mote copies it
local load_options = options("load")
load_options.read_file = function(_, path, size)
  last_file = love.filesystem.newFileData(ffi.string(path))
  if not last_file then return nil end
  size[0] = last_file:getSize()
  return last_file:getFFIPointer()
end

function mote.load(path)
  return ffi.gc(checked(C.mote_load_scene(path, load_options, last_error)), C.mote_effect_destroy)
end
jit.off(mote.load) -- compiled code must not call C that calls back

local World = {}
World.__index = World

function mote.newWorld()
  local world = setmetatable({ capacity = 0, drawOptions = options("draw") }, World)
  world.c = ffi.gc(checked(C.mote_world_create(nil, last_error)), C.mote_world_destroy)
  world.list = ffi.gc(checked(C.mote_draw_list_create(last_error)), C.mote_draw_list_destroy)
  world.drawOptions.mesh = true
  return world
end

function World:play(effect, x, y)
  local play = options("play")
  play.position.x, play.position.y = x, y
  return checked(C.mote_play(self.c, effect, play, last_error))
end

-- Iterates over the events of the last update. Each is valid until the next.
function World:events()
  local event, index = ffi.new("mote_event"), -1
  return function()
    index = index + 1
    return C.mote_get_event(self.c, index, event) and event or nil
  end
end

local VERTEX = {
  { "VertexPosition", "float", 2 },
  { "VertexColor", "byte", 4 },
  { "VertexTexCoord", "float", 2 },
}

local BLENDS = {
  [C.MOTE_BLEND_OVER] = "alpha",
  [C.MOTE_BLEND_MULTIPLY] = "multiply",
  [C.MOTE_BLEND_SCREEN] = "screen",
}

-- LÖVE's multiply ignores alpha, so transparent pixels have to become white.
local whiten = love.graphics.newShader([[
  vec4 effect(vec4 color, Image atlas, vec2 uv, vec2 pixel) {
    vec4 source = color * Texel(atlas, uv);
    return source + 1.0 - source.a;
  }
]])

local function uploadAtlas(self)
  local atlas = C.mote_get_atlas(self.list)
  if self.atlasVersion == atlas.version then return end
  local pixels = love.image.newImageData(atlas.width, atlas.height)
  ffi.copy(pixels:getFFIPointer(), atlas.pixels, pixels:getSize())
  self.image, self.atlasVersion = love.graphics.newImage(pixels), atlas.version
end

local function uploadMesh(self, mesh)
  local vertices, indices = tonumber(mesh.vertex_count), tonumber(mesh.index_count)
  local stride = ffi.sizeof("mote_vertex")
  if math.max(vertices, indices) > self.capacity then
    self.capacity = 2 * math.max(vertices, indices)
    self.mesh = love.graphics.newMesh(VERTEX, self.capacity, "triangles", "stream")
    self.bytes = love.data.newByteData(self.capacity * stride)
  end
  ffi.copy(self.bytes:getFFIPointer(), mesh.vertices, vertices * stride)
  self.mesh:setVertices(self.bytes, 1, vertices)
  ffi.copy(self.bytes:getFFIPointer(), mesh.indices, indices * 4)
  self.mesh:setVertexMap(self.bytes, "uint32", indices)
  self.mesh:setTexture(self.image)
end

function World:draw()
  checked(C.mote_collect(self.list, self.c, self.drawOptions, last_error))
  local mesh = C.mote_get_mesh(self.list)
  if mesh.index_count == 0 then return end
  uploadAtlas(self)
  uploadMesh(self, mesh)

  love.graphics.push("all")
  love.graphics.setColor(1, 1, 1)
  for i = 0, tonumber(mesh.batch_count) - 1 do
    local batch = mesh.batches[i]
    love.graphics.setBlendMode(BLENDS[batch.blend], "premultiplied")
    love.graphics.setShader(batch.blend == C.MOTE_BLEND_MULTIPLY and whiten or nil)
    self.mesh:setDrawRange(tonumber(batch.first) + 1, tonumber(batch.count))
    love.graphics.draw(self.mesh)
  end
  love.graphics.pop()
end

return mote
