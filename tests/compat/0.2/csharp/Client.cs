// A game written in C# against Mote.Particles 0.2. Its argument is the folder of that release.
using System.Diagnostics;
using System.Numerics;
using Mote;

using var effect = Effect.Load(Path.Combine(args[0], "effect.motefx"));
Trace.Assert(effect.Variants.SequenceEqual(["ice"]));

using var world = new World(stepRate: effect.StepRate);
world.Restore(File.ReadAllBytes(Path.Combine(args[0], "snapshot.bin")), effect);
Trace.Assert(world.Steps == 40 && world.Counts(effect, effect.Emitter("swarm")).Alive == 23);

using var checkpoint = new Checkpoint();
var before = world.Hash();
world.Checkpoint(checkpoint);
var options = new PlayOptions { Position = new Vector2(1000, 0), Variant = "ice" };
var instance = world.Play(effect, options, new Param("power", 2));
world.Update(0.2);
Trace.Assert(instance.Playing && instance.Bounds?.Left > 800);

using var list = new DrawList();
list.Collect(world, new DrawOptions { Mesh = true });
Trace.Assert(list.Indices.Count > 0);
world.Rollback(checkpoint);
Trace.Assert(world.Hash() == before);
