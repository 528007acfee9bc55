// What the module exports: the part of <mote/mote.h> that the package calls, and glue/*.cpp.
// CMakeLists.txt takes the names from here. A struct is passed and returned through a pointer.

/** An address in the module's memory. */
type At = number;
type Flag = boolean | number;
type Defaults = (at: At, size: number) => void;
type OnInstance<Rest extends unknown[] = [], Result = void> = (
  world: At,
  instance: bigint,
  ...rest: Rest
) => Result;
type Transform = [x: number, y: number, rotation: number, scale: number, mirror: Flag];
type OnCollider = (world: At, id: bigint, x: number, y: number, rotation: number) => void;

export interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  _initialize: () => void;
  stackSave: () => At;
  stackRestore: (top: At) => void;
  malloc: (size: number) => At;
  free: (at: At) => void;

  web_read: (text: At, size: number, name: At, tooLarge: Flag) => At;
  web_load_trusted: (bytes: At, size: number) => At;
  web_uses: (effect: At) => At;
  web_parse_color: (text: At, color: At) => number;
  web_page_effect: (effect: At, bytes: At, size: number, idle: Flag) => At;
  web_page_info: (effect: At, info: At, emitters: At) => void;
  web_field_position: (effect: At, field: number, position: At) => void;
  web_gl_create: (error: At) => At;

  mote_load_compiled: (bytes: At, size: number, error: At) => At;
  mote_save_compiled: (effect: At, buffer: At, capacity: number) => number;
  mote_effect_destroy: (effect: At) => void;
  mote_effect_describe: (effect: At, info: At, size: number) => void;
  mote_emitter_name: (effect: At, emitter: number) => At;
  mote_find_field: (effect: At, name: At) => number;
  mote_effect_param: (effect: At, index: number, param: At) => number;
  mote_variant_name: (effect: At, index: number) => At;

  mote_world_defaults: Defaults;
  mote_world_create: (options: At, error: At) => At;
  mote_world_destroy: (world: At) => void;
  mote_preload: (world: At, effect: At, cosmetic: Flag, error: At) => number;
  mote_unload: (world: At, effect: At) => number;
  mote_reload: (world: At, before: At, after: At, error: At) => number;
  mote_play_defaults: Defaults;
  mote_play: (world: At, effect: At, options: At, error: At) => bigint;

  mote_move: OnInstance<Transform>;
  mote_teleport: OnInstance<Transform>;
  mote_set_number: OnInstance<[name: At, number: number], number>;
  mote_set_color: OnInstance<[name: At, color: At], number>;
  mote_set_pair: OnInstance<[name: At, x: number, y: number], number>;
  mote_set_variant: OnInstance<[name: At], number>;
  mote_get_param: OnInstance<[name: At, param: At], number>;
  mote_set_tint: OnInstance<[tint: At]>;
  mote_set_paused: OnInstance<[paused: Flag]>;
  mote_set_time_scale: OnInstance<[scale: number]>;
  mote_set_visible: OnInstance<[visible: Flag]>;
  mote_set_layer: OnInstance<[layer: number]>;
  mote_burst: OnInstance<[emitter: number, count: number]>;
  mote_set_rate: OnInstance<[emitter: number, rate: number]>;
  mote_move_field: OnInstance<[field: number, x: number, y: number]>;
  mote_stop: OnInstance;
  mote_stop_emitter: OnInstance<[emitter: number]>;
  mote_kill: OnInstance;
  mote_kill_particle: OnInstance<[emitter: number, id: number], number>;
  mote_playing: OnInstance<[], number>;
  mote_get_bounds: OnInstance<[bounds: At], number>;

  mote_set_density: (world: At, density: number, cosmeticOnly: Flag) => void;
  mote_sleep_outside: (world: At, view: At) => void;
  mote_shift_origin: (world: At, x: number, y: number) => void;
  mote_step: (world: At) => void;
  mote_update: (world: At, seconds: number) => void;
  mote_advance_to: (world: At, time: number) => void;
  mote_steps: (world: At) => bigint;
  mote_get_event: (world: At, index: number, event: At) => number;
  mote_get_event_detail: (world: At, index: number, detail: At, size: number) => number;
  mote_lost_events: (world: At) => bigint;
  mote_get_counts: (result: At, world: At, effect: At, emitter: number) => void;
  mote_get_particles: (world: At, effect: At, particles: At, capacity: number) => number;

  mote_hash: (world: At) => bigint;
  mote_save: (world: At, buffer: At, capacity: number) => number;
  mote_restore: (world: At, bytes: At, size: number, all: At, count: number, error: At) => number;
  mote_checkpoint_create: (error: At) => At;
  mote_checkpoint_destroy: (checkpoint: At) => void;
  mote_save_checkpoint: (world: At, checkpoint: At, error: At) => number;
  mote_rollback: (world: At, checkpoint: At, error: At) => number;

  mote_field_defaults: Defaults;
  mote_add_field: (world: At, field: At, error: At) => bigint;
  mote_set_field: (world: At, id: bigint, field: At, error: At) => number;
  mote_remove_field: (world: At, id: bigint) => void;
  mote_collider_defaults: Defaults;
  mote_add_collider: (world: At, collider: At, error: At) => bigint;
  mote_set_collider: (world: At, id: bigint, collider: At, error: At) => number;
  mote_remove_collider: (world: At, id: bigint) => void;
  mote_move_collider: OnCollider;
  mote_teleport_collider: OnCollider;
  mote_set_tile: (world: At, id: bigint, column: number, row: number, solid: Flag) => void;

  mote_draw_list_create: (error: At) => At;
  mote_draw_list_destroy: (list: At) => void;
  mote_draw_defaults: Defaults;
  mote_collect: (list: At, world: At, options: At, error: At) => number;
  mote_get_quads: (result: At, list: At) => void;
  mote_get_material: (list: At, batch: number) => number;
  mote_get_mesh: (result: At, list: At) => void;
  mote_get_atlas: (result: At, list: At) => void;

  mote_gl_destroy: (gl: At) => void;
  mote_gl_draw: (gl: At, list: At, view: At, error: At) => number;
  mote_gl_draw_with_post: (gl: At, list: At, view: At, post: At, error: At) => number;
  mote_shot_defaults: Defaults;
  mote_gl_shoot: (gl: At, world: At, canvas: At, time: number, options: At, error: At) => number;
  mote_gl_wipe: (gl: At) => void;
}
