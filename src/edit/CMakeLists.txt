mote_module(USES base effect render/common files scene import platform encode bake)
mote_cold_code(mote_edit)
