# Plays a scene in Godot 3 and saves pictures in which each particle is one unit of light
# on one pixel, since scripts cannot read particles. Its settings are in job.json.
extends SceneTree

var job
var view = Viewport.new()
var frame = -3  # Godot takes its very first frame to have lasted a second


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())
	view.size = Vector2(job.side, job.side)
	view.transparent_bg = true
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(view)
	VisualServer.connect("frame_post_draw", self, "drawn")


func start():
	var image = Image.new()
	image.create(1, 1, false, Image.FORMAT_RGBA8)
	image.fill(Color.white)
	var dot = ImageTexture.new()
	dot.create_from_image(image, 0)
	var scene = load("res://scene.tscn").instance()
	var chosen = scene.get_node(job.node) if scene.has_node(job.node) else scene
	as_dots(scene, chosen, dot)
	var origin = Vector2()
	var node = chosen
	while node is Node2D:
		origin = node.transform.xform(origin)
		node = node.get_parent()
	var middle = Vector2(job.side / 2, job.side / 2)
	view.global_canvas_transform = Transform2D(
		Vector2(job.zoom, 0), Vector2(0, job.zoom), middle - origin * job.zoom
	)
	view.add_child(scene)


# Only the looks are changed, and the switch that a script would throw. All else is transparent.
func as_dots(node, chosen, dot):
	if node is CanvasItem:
		node.visible = true
		node.modulate = Color.white
		node.self_modulate = Color.white if node == chosen else Color(0, 0, 0, 0)
	if node is ParallaxLayer:
		node.motion_mirroring = Vector2()
	if node is Camera2D:
		node.current = false
	if node is RigidBody2D:
		node.mode = RigidBody2D.MODE_STATIC
	if node == chosen:
		var process = node if node is CPUParticles2D else node.process_material
		var scale = "scale_amount" if node is CPUParticles2D else "scale"
		process.set(scale, 1 / job.zoom)
		process.set(scale + "_random", 0)
		process.set(scale + "_curve", null)
		process.color = Color.white
		process.color_ramp = null
		process.hue_variation = 0
		process.flag_align_y = false
		process.angle = 0
		process.angular_velocity = 0
		process.angular_velocity_curve = null
		node.texture = dot
		node.material = CanvasItemMaterial.new()
		node.material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
		node.emitting = true
		if node is Particles2D:
			process.trail_size_modifier = null
			process.trail_color_modifier = null
			process.emission_color_texture = null
			node.visibility_rect = Rect2(-1e5, -1e5, 2e5, 2e5)
	elif node is CPUParticles2D or node is Particles2D:
		node.emitting = false
	for child in node.get_children():
		as_dots(child, chosen, dot)


func drawn():
	frame += 1
	if frame == 0:
		start()
	if job.frames.has(float(frame)):
		var picture = view.get_texture().get_data()
		picture.convert(Image.FORMAT_RF)
		var file = File.new()
		file.open("res://%d.raw" % frame, File.WRITE)
		file.store_buffer(picture.get_data())
		file.close()
	if frame >= job.frames.back():
		quit()
