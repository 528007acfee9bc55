mote_room(sim
  SOURCES births.cpp block.cpp compact_kernel.cpp inspect.cpp launch_kernel.cpp move_kernel.cpp
          plan.cpp simulation.cpp spawns.cpp world.cpp
  USES base effect
  LIBRARIES mote_highway)
