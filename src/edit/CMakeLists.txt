mote_module(USES base effect render/common files scene import platform bake)
# The heavy work is done in other modules, and this halves the build time.
target_compile_options(mote_edit PRIVATE $<$<CONFIG:Release>:-O1>)
