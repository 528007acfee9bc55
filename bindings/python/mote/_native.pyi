from collections.abc import Mapping, Sequence
import os
from typing import Annotated, Literal

import numpy
import numpy.typing
from numpy.typing import NDArray


version: str = '0.2.0'

class Error(RuntimeError):
    """The base of mote's own errors."""

class SceneError(Error):
    """
    An effect is invalid. Each line has a file, a place, a key and a cause.
    """

class SnapshotError(Error):
    """A snapshot was refused, and the world is unchanged."""

class ClosedError(Error):
    """The world was closed."""

class StaleViewError(Error):
    """The world has changed since this view of it was made."""

class Effect:
    """What a scene describes. It is immutable; a World plays it."""

    @property
    def seed(self) -> int: ...

    @property
    def step_rate(self) -> float:
        """
        The steps per second that it asks for. The world's own rate is the one that applies.
        """

    @property
    def capacity(self) -> int:
        """The most particles that one instance holds at once."""

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of its canvas."""

    @property
    def duration(self) -> float:
        """The seconds of its canvas."""

    @property
    def emitters(self) -> list[str]: ...

    @property
    def variants(self) -> list[str]: ...

    @property
    def params(self) -> dict[str, float | tuple[float, float] | tuple[int, int, int, int]]:
        """Its parameters, with their defaults."""

    def emitter(self, name: str) -> int:
        """The number of this emitter. Raises KeyError if there is none."""

    def field(self, name: str) -> int:
        """The number of this field. Raises KeyError if there is none."""

    def compile(self) -> bytes:
        """The bytes of its .motefx file."""

    def loop(self, seconds: float, seed: int | None = None) -> tuple[Effect, float]:
        """
        An effect that repeats seamlessly when it is played with that seed at its own step rate, and the time from which it does.
        """

def load(file: str | os.PathLike[str], settings: Sequence[str] = ()) -> Effect:
    """
    Reads a scene, a .motefx or another tool's effect. A setting is "PATH=VALUE", as for --set.
    """

def parse(text: str, settings: Sequence[str] = (), name: str = 'scene') -> Effect:
    """
    Reads TOML or JSON. The files that it names are relative to the folder of `name`.
    """

def built_in(name: str, settings: Sequence[str] = ()) -> Effect:
    """One of the scenes of the gallery."""

def built_in_names() -> list[str]: ...

def load_compiled(data: bytes) -> Effect:
    """Reads the bytes of a .motefx file."""

class World:
    """
    Plays any number of instances of any number of effects, at a fixed step.
    """

    def __init__(self, *, step_rate: float = 60.0, max_particles: int = 100000, max_instances: int = 1024, max_events: int = 4096, threads: int = 1) -> None:
        """0 threads means one for each core. Their number changes no result."""

    def play(self, effect: Effect, position: Sequence[float] = (0, 0), *, rotation: float = 0.0, scale: float = 1.0, mirror: bool = False, tint: Sequence[float] | None = None, seed: int | None = None, layer: float = 0.0, keep: bool = False, cosmetic: bool = False, variant: str | None = None, params: Mapping[str, Sequence[float] | float] | None = None) -> Instance:
        """
        Starts an instance. If the world is full, the result is one that is not playing.

        `keep` keeps it until it is stopped. `cosmetic` keeps it out of snapshots and the hash.
        """

    def add_field(self, type: str, position: Sequence[float] = (0, 0), *, strength: float, size: float = 100.0, velocity: Sequence[float] = (0, 0), speed: float = 0.5, kill_radius: float = 0.0, range: float | None = None, mask: int = 4294967295) -> Field:
        """
        The type is "point", "target", "vortex", "wind" or "turbulence".

        For a point, `strength` is G times its mass and `size` its softening. For a vortex, `size` is its radius, and for turbulence its scale.
        """

    def add_collider(self, shape: str, position: Sequence[float] = (0, 0), *, size: Sequence[float] = (100, 100), radius: float = 50.0, points: Sequence[Sequence[float]] = (), rows: Sequence[str] = (), tile: float = 32.0, rotation: float = 0.0, restitution: float = 1.0, friction: float = 0.0, kill: bool = False, one_way: bool = False, mask: int = 4294967295) -> Collider:
        """
        The shape is "line", "circle", "rect", "polygon", "chain" or "tiles".

        The other arguments are the keys of a scene's [[collider]]. `position` is its centre.
        """

    def shift_origin(self, new_origin: Sequence[float]) -> None:
        """Subtracts this from every position."""

    def particles(self, effect: Effect, emitter: int | None = None) -> Particles:
        """
        Those of all instances of an effect: by emitter, and within an instance in birth order.
        """

    def counts(self, effect: Effect, emitter: int | None = None) -> Counts:
        """Totals over every instance of an effect, finished ones included."""

    def mechanics(self, effect: Effect) -> Mechanics:
        """Sums over the particles of an effect that act on each other."""

    def close(self) -> None:
        """Frees it now. After that, it and its instances raise ClosedError."""

    @property
    def closed(self) -> bool: ...

    def __enter__(self) -> World: ...

    def __exit__(self, *exception: object) -> None: ...

    def step(self) -> None:
        """Runs one step of 1 / step_rate seconds."""

    def update(self, seconds: float) -> None:
        """Advances by a frame's time, of up to a quarter of a second."""

    def advance_to(self, time: float) -> None:
        """
        Advances to so many seconds since the world began. Time never runs backward.
        """

    @property
    def steps(self) -> int: ...

    @property
    def events(self) -> list[Event]:
        """Those of the last step, update or advance, in order."""

    @property
    def lost_events(self) -> int:
        """How many did not fit `max_events`."""

    def preload(self, effect: Effect, cosmetic: bool = False) -> None:
        """Does now the work of an effect's first play."""

    def unload(self, effect: Effect) -> bool:
        """
        Lets go of an effect. Returns False, and does nothing, while it is playing.
        """

    def reload(self, before: Effect, after: Effect) -> None:
        """The instances of one effect go on as those of its new version."""

    def set_density(self, density: float, cosmetic_only: bool = False) -> None:
        """Keeps this share of all births, from 0 to 1."""

    def sleep_outside(self, view: Sequence[float] | None) -> None:
        """
        Lets cosmetic instances sleep that cannot reach (left, top, right, bottom).
        """

    def hash(self) -> int:
        """
        Of the whole state. It is the same on every machine and in every language.
        """

    def save(self) -> bytes:
        """A snapshot, which any machine and any later version can restore."""

    def restore(self, snapshot: bytes, effects: Sequence[Effect] = ()) -> None:
        """
        `effects` must hold those that are playing in it, unless this world has played them.
        """

    def checkpoint(self, to: Checkpoint) -> None: ...

    def rollback(self, to: Checkpoint) -> None: ...

class Instance:
    """One playback of an effect. Once it has finished, its calls do nothing."""

    @property
    def id(self) -> int:
        """The same after a snapshot is restored."""

    def __hash__(self) -> int: ...

    def __eq__(self, other: object | None) -> bool: ...

    @property
    def playing(self) -> bool: ...

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """
        (left, top, right, bottom) around its particles, or None if it has none.
        """

    def move(self, position: Sequence[float], rotation: float = 0.0, scale: float = 1.0, mirror: bool = False) -> None:
        """
        Sets the whole transform, as of the end of the next update. Particles spawn along the way.
        """

    def teleport(self, position: Sequence[float], rotation: float = 0.0, scale: float = 1.0, mirror: bool = False) -> None:
        """Moves instantly: nothing spawns along the way."""

    def set_param(self, name: str, value: Sequence[float] | float) -> None:
        """
        The value is a number, (x, y), or a colour of 3 or 4 numbers from 0 to 255.
        """

    def param(self, name: str) -> float | tuple[float, float] | tuple[int, int, int, int] | None: ...

    def set_variant(self, name: str | None) -> None:
        """None selects the defaults."""

    def set_tint(self, tint: Sequence[float]) -> None: ...

    def set_paused(self, paused: bool) -> None: ...

    def set_time_scale(self, scale: float) -> None:
        """From 0 to 16."""

    def set_visible(self, visible: bool) -> None: ...

    def set_layer(self, layer: float) -> None: ...

    def burst(self, emitter: int, count: int) -> None:
        """Spawns particles now."""

    def set_rate(self, emitter: int, rate: float) -> None:
        """In particles per second."""

    def move_field(self, field: int, position: Sequence[float]) -> None:
        """Fixes one of its own fields at a position in the world."""

    def stop(self) -> None:
        """Ends emission. Its particles live out their lifetimes."""

    def stop_emitter(self, emitter: int) -> None: ...

    def kill(self) -> None:
        """Removes it and its particles now."""

    def kill_particle(self, emitter: int, id: int) -> bool:
        """Returns whether the particle was alive."""

class Field:
    """A force on the particles of all effects."""

    @property
    def id(self) -> int:
        """The same after a snapshot is restored."""

    def __hash__(self) -> int: ...

    def __eq__(self, other: object | None) -> bool: ...

    @property
    def position(self) -> tuple[float, float]: ...

    @position.setter
    def position(self, arg: Sequence[float], /) -> None: ...

    @property
    def strength(self) -> float: ...

    @strength.setter
    def strength(self, arg: float, /) -> None: ...

    @property
    def velocity(self) -> tuple[float, float]: ...

    @velocity.setter
    def velocity(self, arg: Sequence[float], /) -> None: ...

    def remove(self) -> None: ...

class Collider:
    """A shape that the particles of all effects hit."""

    @property
    def id(self) -> int:
        """The same after a snapshot is restored."""

    def __hash__(self) -> int: ...

    def __eq__(self, other: object | None) -> bool: ...

    def move(self, position: Sequence[float], rotation: float = 0.0) -> None:
        """
        Moves it there in the course of the next update, pushing particles on its way.
        """

    def teleport(self, position: Sequence[float], rotation: float = 0.0) -> None: ...

    def set_tile(self, column: int, row: int, solid: bool) -> None: ...

    def remove(self) -> None: ...

class Particles:
    """
    A view of live particles, as of the last step. Each property is a new numpy array, which may be kept. The view itself raises StaleViewError once the world has changed.
    """

    def __len__(self) -> int: ...

    @property
    def x(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...

    @property
    def y(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...

    @property
    def vx(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...

    @property
    def vy(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]: ...

    @property
    def instance(self) -> Annotated[NDArray[numpy.uint64], dict(shape=(None,))]:
        """The `id` of its instance."""

    @property
    def emitter(self) -> Annotated[NDArray[numpy.int32], dict(shape=(None,))]:
        """The number of its emitter."""

    @property
    def id(self) -> Annotated[NDArray[numpy.uint32], dict(shape=(None,))]:
        """Its birth number within its instance and emitter."""

    @property
    def age(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]:
        """In seconds."""

    @property
    def lifetime(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]:
        """Infinity if it is endless."""

    @property
    def size(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]:
        """After its curves and its instance's scale."""

    @property
    def rotation(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]:
        """In degrees, clockwise."""

    @property
    def mass(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None,))]:
        """For gravitation, collisions and links."""

    @property
    def frame(self) -> Annotated[NDArray[numpy.uint32], dict(shape=(None,))]:
        """Of its sprite, from 0."""

    @property
    def color(self) -> Annotated[NDArray[numpy.float32], dict(shape=(None, None))]:
        """Rows of r, g, b and a from 0 to 1, not premultiplied."""

class Counts:
    @property
    def alive(self) -> int: ...

    @property
    def emitted(self) -> int:
        """Births so far, without the dropped."""

    @property
    def dropped(self) -> int:
        """Births that a capacity or the budget refused."""

class Mechanics:
    @property
    def kinetic_energy(self) -> float: ...

    @property
    def potential_energy(self) -> float: ...

    @property
    def momentum(self) -> tuple[float, float]: ...

class Event:
    """
    Particles raise the events that their emitter's `report` lists, and every instance raises "finished".
    """

    @property
    def kind(self) -> Literal['death', 'apex', 'collision', 'finished']: ...

    @property
    def instance(self) -> Instance: ...

    @property
    def emitter(self) -> int: ...

    @property
    def id(self) -> int:
        """The particle's."""

    @property
    def position(self) -> tuple[float, float]: ...

    @property
    def velocity(self) -> tuple[float, float]:
        """After any bounce."""

    @property
    def normal(self) -> tuple[float, float]:
        """Of the surface that was hit."""

    @property
    def step(self) -> int:
        """The same when a rollback runs that step again."""

    @property
    def collider(self) -> Collider | None:
        """The world's collider that was hit."""

    @property
    def tile(self) -> int:
        """In a tile map, the one that was hit: row * columns + column."""

class Checkpoint:
    """A saved state that stays in memory, for rollback."""

    def __init__(self) -> None: ...

class DrawList:
    """
    What to draw, for a film or your own renderer. Keep one from frame to frame. Its arrays may be kept too. Colours are premultiplied.
    """

    def __init__(self) -> None: ...

    def collect(self, world: World, *, view: Sequence[float] | None = None, zoom: float = 1.0, layers: Sequence[float] | None = None, interpolation: float = 1.0, mesh: bool = False, markers: bool = False) -> None:
        """
        Replaces the contents with the world at its present time.

        `view` is (left, top, right, bottom), outside which quads are culled. `layers` is (lowest, highest). `mesh` also makes triangles.
        """

    @property
    def quads(self) -> numpy.typing.NDArray[numpy.void]:
        """
        Records of x, y, width, height, color, rotation (1/65536 of a turn) and figure.
        """

    @property
    def batches(self) -> list[tuple[int, int, str]]:
        """Each is (first quad, count, blend)."""

    @property
    def vertices(self) -> numpy.typing.NDArray[numpy.void]:
        """The mesh's records of x, y, color, u and v."""

    @property
    def indices(self) -> Annotated[NDArray[numpy.uint32], dict(shape=(None,))]:
        """Three for each triangle of the mesh."""

    @property
    def mesh_batches(self) -> list[tuple[int, int, str]]:
        """Each is (first index, count, blend)."""

    @property
    def atlas(self) -> Annotated[NDArray[numpy.uint8], dict(shape=(None, None, None))]:
        """The texture of the mesh and of sprites."""

    @property
    def atlas_frames(self) -> Annotated[NDArray[numpy.uint16], dict(shape=(None, None))]:
        """Rows of x, y, width and height. A quad's figure of 16 is the first."""

    @property
    def atlas_version(self) -> int:
        """Upload the atlas again when it changes."""

class Film:
    """
    The software renderer. A picture is an array of height x width x RGBA, premultiplied, with the same bytes on every machine.
    """

    def __init__(self, canvas: Effect | None = None, size: Sequence[int] | None = None, *, scale: float | None = None, transparent: bool = False, threads: int = 1) -> None:
        """
        It takes the background, the afterimage and the [post] of the effect `canvas`.

        The canvas is fitted to `size`, unless `scale` gives the pixels for each unit.
        """

    def shoot(self, world: World, time: float) -> Annotated[NDArray[numpy.uint8], dict(shape=(None, None, None))]:
        """Advances the world to `time`, and draws it with its afterimage."""

    def draw(self, draw_list: DrawList, center: Sequence[float] = (0, 0)) -> Annotated[NDArray[numpy.uint8], dict(shape=(None, None, None))]:
        """Draws a list as it is, about that position of the world."""

    def draw_over(self, draw_list: DrawList, center: Sequence[float], pixels: Annotated[NDArray[numpy.uint32], dict(shape=(None, None), device='cpu')], *, blue_first: bool = False) -> None:
        """
        Blends a transparent film's picture over rows of 32-bit RGBA or BGRA pixels, in place.
        """

    def set_backdrop(self, image: Annotated[NDArray[numpy.uint8], dict(shape=(None, None, 4), order='C', device='cpu', writable=False)]) -> None:
        """Draws later pictures over this image, scaled to cover them."""
