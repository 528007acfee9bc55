mote_module(USES base effect render/common files scene import platform bake)
mote_cold_code(mote_edit)
