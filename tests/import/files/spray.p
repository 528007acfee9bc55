Spray
- Delay -
active: true
lowMin: 500.0
lowMax: 500.0
- Duration - 
lowMin: 1000.0
lowMax: 1000.0
- Count - 
min: 0
max: 500
- Emission - 
lowMin: 0
lowMax: 0
highMin: 40.7
highMax: 40.7
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life - 
lowMin: 0
lowMax: 0
highMin: 2000
highMax: 2000
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset - 
active: false
- X Offset - 
active: false
- Y Offset - 
active: true
lowMin: 30
lowMax: 30
- Spawn Shape - 
shape: point
- Spawn Width - 
lowMin: 0
lowMax: 0
highMin: 80
highMax: 80
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height - 
lowMin: 0
lowMax: 0
highMin: 40
highMax: 40
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Scale - 
lowMin: 10
lowMax: 10
highMin: 20
highMax: 20
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Velocity - 
active: true
lowMin: 0
lowMax: 0
highMin: 100
highMax: 100
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle - 
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 90
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation - 
active: false
- Wind - 
active: true
lowMin: 0
lowMax: 0
highMin: 25
highMax: 25
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Gravity - 
active: true
lowMin: 0
lowMax: 0
highMin: -80
highMax: -80
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint - 
colorsCount: 3
colors0: 1.0
colors1: 0.2
colors2: 0.0
timelineCount: 1
timeline0: 0.0
- Transparency - 
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Options - 
attached: false
continuous: false
aligned: false
additive: true
behind: false
- Image Path -
C:\art\drop.tga
