mote_room(effect
  SOURCES capacity.cpp effect_data.cpp outline.cpp schema.cpp sealed_effect.cpp validate.cpp
          wording.cpp
  USES base)
