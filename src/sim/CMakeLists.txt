mote_room(sim
  SOURCES births.cpp block.cpp body_kernel.cpp collider_kernel.cpp compact_kernel.cpp
          course_kernel.cpp fixtures.cpp
          frame_kernel.cpp inspect.cpp instances.cpp interactions.cpp launch_kernel.cpp loop.cpp
          migration.cpp move_kernel.cpp plan.cpp plan_colliders.cpp plan_course.cpp
          plan_looks.cpp roster.cpp
          schedule.cpp signature.cpp simulation.cpp snapshot.cpp spawns.cpp stages.cpp world.cpp
  USES base effect pairs
  LIBRARIES mote_highway)
