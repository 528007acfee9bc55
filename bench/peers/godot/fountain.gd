# The fountain on Godot 3's CPUParticles2D. The node's own step is timed, which also fills the
# buffer that it draws from. GDScript has no clock of CPU time, so this is wall time.
extends SceneTree

const SIDE = 256

# The node does not tell how many of its slots are alive. So each live particle adds one level to a
# pixel of its own choosing, and the levels are summed. An empty slot has a transform of zeros.
const CENSUS = """
shader_type canvas_item;
render_mode skip_vertex_transform, blend_add, unshaded;
void vertex() {
	vec2 pixel = floor(fract(EXTRA_MATRIX[3].xy * 7.3) * 256.0);
	VERTEX = pixel + (length(EXTRA_MATRIX[0].xy) > 0.0 ? step(0.0, VERTEX - 0.001) : vec2(0.0));
}
void fragment() {
	COLOR = vec4(1.0 / 255.0, 0.0, 0.0, 1.0);
}
"""

var count = int(OS.get_cmdline_args()[-1])
var view = Viewport.new()
var fountain = CPUParticles2D.new()
var frames = 0
var best = INF


func _initialize():
	fountain.amount = count  # a slot starts again as soon as its particle dies
	fountain.lifetime = 3
	fountain.lifetime_randomness = 2.0 / 3
	fountain.direction = Vector2.UP
	fountain.spread = 25
	fountain.initial_velocity = 400
	fountain.initial_velocity_random = 0.5
	fountain.gravity = Vector2(0, 300)
	fountain.damping = 60
	fountain.scale_amount = 8
	fountain.scale_amount_curve = Curve.new()
	fountain.scale_amount_curve.add_point(Vector2(0, 1))
	fountain.scale_amount_curve.add_point(Vector2(1, 0.25))
	fountain.color_ramp = Gradient.new()
	fountain.color_ramp.colors = PoolColorArray([Color(1, 0.88, 0.5), Color(1, 0.125, 0, 0)])
	fountain.material = ShaderMaterial.new()
	fountain.material.shader = Shader.new()
	fountain.material.shader.code = CENSUS

	view.size = Vector2(SIDE, SIDE)
	view.usage = Viewport.USAGE_2D
	view.transparent_bg = true
	view.render_target_update_mode = Viewport.UPDATE_DISABLED
	view.add_child(fountain)
	root.add_child(view)


func run(steps):
	for _step in steps:
		fountain.notification(Node.NOTIFICATION_INTERNAL_PROCESS)


func measure():
	fountain.speed_scale = 6
	run(36)
	fountain.speed_scale = 1
	run(2)
	var steps = int(ceil(100000.0 / count))
	for _batch in 12:
		var start = OS.get_ticks_usec()
		run(steps)
		best = min(best, (OS.get_ticks_usec() - start) * 1000.0 / steps)


func census():
	var image = view.get_texture().get_data()
	image.convert(Image.FORMAT_R8)
	var alive = 0
	for level in image.get_data():
		alive += level
	return alive


func _idle(_delta):
	frames += 1
	if frames == 2:
		measure()
		view.render_target_update_mode = Viewport.UPDATE_ONCE
	elif frames == 3:
		var alive = census()
		print("result %f %d" % [best / max(alive, 1), alive])
		quit()
