embers
- Delay - 
active: true
lowMin: 100
lowMax: 100
- Duration - 
lowMin: 400
lowMax: 400
- Count - 
min: 2
max: 20
- Emission - 
lowMin: 0
lowMax: 0
highMin: 40
highMax: 40
relative: false
scalingCount: 3
scaling0: 0
scaling1: 0
scaling2: 1
timelineCount: 3
timeline0: 0
timeline1: 0.5
timeline2: 1
- Life - 
lowMin: 0
lowMax: 0
highMin: 300
highMax: 600
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset - 
active: true
lowMin: 0
lowMax: 0
highMin: 50
highMax: 50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Offset - 
active: true
lowMin: -2
lowMax: 2
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset - 
active: false
- Spawn Shape - 
shape: ellipse
edges: true
side: top
- Spawn Width - 
lowMin: 0
lowMax: 0
highMin: 30
highMax: 30
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height - 
lowMin: 0
lowMax: 0
highMin: 10
highMax: 10
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- X Scale - 
lowMin: 0
lowMax: 0
highMin: 20
highMax: 20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Scale - 
active: true
lowMin: 4
lowMax: 4
highMin: 8
highMax: 8
relative: false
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
highMin: 20
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle - 
active: true
lowMin: 80
lowMax: 80
highMin: -30
highMax: 30
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation - 
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 90
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind - 
active: false
- Gravity - 
active: true
lowMin: 0
lowMax: 0
highMin: -40
highMax: -40
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint - 
colorsCount: 6
colors0: 1
colors1: 0.8
colors2: 0
colors3: 1
colors4: 0
colors5: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Transparency - 
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Options - 
attached: false
continuous: true
aligned: true
additive: true
behind: false
premultipliedAlpha: false
spriteMode: animated
- Image Paths -
