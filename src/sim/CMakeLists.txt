mote_room(sim
  SOURCES births.cpp block.cpp body_kernel.cpp collider_kernel.cpp compact_kernel.cpp inspect.cpp
          interactions.cpp launch_kernel.cpp loop.cpp move_kernel.cpp plan.cpp plan_colliders.cpp
          plan_looks.cpp roster.cpp simulation.cpp spawns.cpp world.cpp
  USES base effect pairs
  LIBRARIES mote_highway)
