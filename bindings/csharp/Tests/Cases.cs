using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;
using Mote;
using static Expect;

static class Cases
{
    const string Ball = """
        params = { power = 1, main = "#ff0000", push = [0, 0] }
        variant.ice.main = "#0000ff"
        [[emitter]]
        name = "ball"
        burst = 1
        lifetime = 5
        size = "$power"
        color = "$main"
        velocity = "$push"
        gravity = [0, 200]
        report = "collision"
        """;

    static Particle Only(World world, Effect effect) =>
        world.Particles(effect).CopyTo(new Particle[1])[0];

    public static void HashesAreThoseOfTheCommand()
    {
        foreach (var name in new[] { "fireworks", "blast", "solar-system", "dam-break" })
        {
            using var effect = Command.Compile(name);
            var stats = JsonDocument.Parse(Command.Run("simulate", name, "--time", "1", "--stats"));
            foreach (var threads in new[] { 1, 3 })
            {
                using var world = new World(effect.StepRate, effect.Capacity, threads: threads);
                world.Play(effect, new PlayOptions { Seed = effect.Seed });
                world.AdvanceTo(1);
                Equal($"{world.Hash():x16}", stats.RootElement.GetProperty("hash").GetString());
                Equal(
                    world.Particles(effect).Count,
                    stats.RootElement.GetProperty("alive").GetInt32());
            }
        }
    }

    public static void ABallFallsAsPhysicsSays()
    {
        using var effect = Command.Compile(Ball);
        using var world = new World();
        var options = new PlayOptions { Position = new(10, 20), Variant = "ice" };
        world.Play(effect, options, new Param("power", 7), new Param("push", new Vector2(30, 0)));
        world.AdvanceTo(1);
        var ball = Only(world, effect);
        Near(ball.Position.X, 10 + 30, 1e-3);
        Near(ball.Velocity.Y, 200, 1e-3);
        Near(ball.Position.Y, 20 + 200 / 2, 2);
        Equal((ball.Size, ball.Color, ball.Lifetime), (7f, new Vector4(0, 0, 1, 1), 5f));
        Equal(world.Particles(effect).CopyPositionsTo(new Vector2[9])[0], ball.Position);
        Equal(world.Counts(effect, effect.Emitter("ball")), new Counts(1, 1, 0));
        Equal(string.Join(' ', [.. effect.Params, .. effect.Variants]), "power main push ice");
    }

    public static void AnEventNamesTheTileThatWasHit()
    {
        using var effect = Command.Compile(Ball);
        using var world = new World();
        var tiles = new bool[,] { { false, false, false }, { false, false, true } };
        var floor = world.Add(
            new ColliderOptions(ColliderShape.Tiles, new(-32, 100), new(32, 32), Tiles: tiles));
        var instance = world.Play(effect);
        while (world.Events.IsEmpty && world.Steps < 200) world.Step();
        var hit = world.Events[0];
        Equal((hit.Kind, hit.Instance, hit.Collider), (EventKind.Collision, instance, floor));
        Equal((hit.Tile, hit.Normal, hit.Step), (5u, new Vector2(0, -1), world.Steps));
    }

    public static void AFieldPullsAndOneWayLetsThrough()
    {
        using var effect = Command.Compile(Ball);
        using var world = new World();
        world.Add(new ColliderOptions(ColliderShape.Line, new(0, -20), new(900, 0), OneWay: true));
        var field = world.Add(new FieldOptions(FieldType.Target, 1, new(0, -1e5f)));
        field.Set(new FieldOptions(FieldType.Target, 300, new(0, -1e5f)));
        world.Play(effect);
        world.AdvanceTo(1);
        Near(Only(world, effect).Velocity.Y, 200 - 300, 0.1);
    }

    public static void SnapshotsAndCheckpointsRewind()
    {
        using var effect = Command.Compile("fireworks");
        using World world = new(), other = new();
        using var checkpoint = new Checkpoint();
        world.Play(effect);
        world.AdvanceTo(2);
        var (snapshot, hash) = (world.Save(), world.Hash());
        world.Checkpoint(checkpoint);
        world.Step();
        world.Rollback(checkpoint);
        Equal(world.Hash(), hash);
        Equal(Throws<MoteException>(() => other.Restore(snapshot)).Code, ErrorCode.UnknownEffect);
        Equal(Throws<MoteException>(() => other.Restore(snapshot[..99])).Code, ErrorCode.Damaged);
        other.Restore(snapshot, effect);
        Equal(other.Hash(), hash);
    }

    public static void TheMeshCoversTheQuadAndAFilmDrawsIt()
    {
        using var effect = Command.Compile(Ball + "\ndraw = 'square'");
        using var world = new World();
        using var list = new DrawList();
        world.Play(
            effect, new PlayOptions { Position = new(50, 60), Layer = 2 }, new Param("power", 8));
        list.Collect(world, new DrawOptions { Mesh = true });
        var red = new Color(255, 0, 0);
        Equal(list.Quads[0], new Quad(new(50, 60), new(8, 8), red, 0, Figure.Square));
        Equal((list.Vertices.Count, list.MeshBatches[0]), (4, new Batch(0, 6, Blend.Over)));
        Equal(list.Indices.Distinct().Count(), 4);
        var center = list.Vertices.Aggregate(Vector2.Zero, (sum, v) => sum + v.Position) / 4;
        Equal((center, list.Vertices[0].Color), (new Vector2(50, 60), red));
        var uv = list.Vertices.Aggregate(Vector2.Zero, (sum, v) => sum + v.TextureCoordinate) / 4;
        var texel =
            (int)(uv.Y * list.AtlasHeight) * list.AtlasWidth + (int)(uv.X * list.AtlasWidth);
        Equal(list.CopyAtlas()[texel], new Color(255, 255, 255));

        using var film = new Film(40, 40, scale: 2, transparent: true);
        Equal(MemoryMarshal.Cast<Color, uint>(film.Draw(list, new(50, 60))).Count(0xff0000ff), 256);
        list.Collect(world, new DrawOptions { MaxLayer = 1 });
        Equal(list.Quads.Length, 0);
    }

    public static void AFrameMakesNoGarbage()
    {
        using var effect = Command.Compile("blast");
        using var world = new World();
        using var list = new DrawList();
        using var checkpoint = new Checkpoint();
        var particles = new Particle[100_000];
        var finished = 0;
        long GarbageOfFrames()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = 0; frame < 600; frame++)
            {
                if (frame % 10 == 0)
                {
                    var options = new PlayOptions { Variant = effect.Variants[0], Seed = 1 };
                    var instance = world.Play(
                        effect, options, new Param("main", new Color(9, 9, 9)));
                    instance.Move(new(frame, 0));
                    instance.SetParam("main", new Color(1, 2, 3));
                }
                world.Update(1 / 60.0);
                foreach (var raised in world.Events) finished += raised.Instance.Playing ? 0 : 1;
                world.Checkpoint(checkpoint);
                world.Particles(effect).CopyTo(particles);
                list.Collect(world, new DrawOptions { Mesh = true });
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        GarbageOfFrames();
        Equal(GarbageOfFrames(), 0);
        Equal(finished > 50 && list.Vertices.Count > 0, true);
    }

    public static void DisposedObjectsThrow()
    {
        var effect = Command.Compile(Ball);
        var world = new World(threads: 2);
        var list = new DrawList();
        var film = new Film(8, 8, threads: 2);
        var instance = world.Play(effect);
        var collider = world.Add(new ColliderOptions(ColliderShape.Circle, Radius: 1));
        var view = world.Particles(effect);
        list.Collect(world);
        var quads = list.Quads;

        effect.Dispose();
        Equal(instance.Playing, true);
        Throws<ObjectDisposedException>(() => world.Play(effect));
        Throws<ObjectDisposedException>(() => new Film(8, 8, effect));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Step);
        Throws<ObjectDisposedException>(instance.Stop);
        Throws<ObjectDisposedException>(collider.Remove);
        Throws<InvalidOperationException>(() => _ = view.Count);
        Throws<ObjectDisposedException>(() => list.Collect(world));
        Throws<InvalidOperationException>(() => film.Draw(list, default));
        list.Dispose();
        film.Dispose();
        GC.Collect();
        Equal(quads[0].Color, new Color(255, 0, 0));
        Throws<ObjectDisposedException>(() => film.Shoot(new World(), 1));
    }

    public static void AViewKeptPastAStepThrows()
    {
        using var effect = Command.Compile(Ball);
        using var world = new World();
        world.Play(effect);
        var view = world.Particles(effect);
        Throws<ArgumentException>(() => view.CopyTo([]));
        world.Step();
        Throws<InvalidOperationException>(() => _ = view.Count);
        Throws<InvalidOperationException>(() => view.CopyTo(new Particle[1]));
        Throws<InvalidOperationException>(() => _ = default(ParticleView).Count);
    }

    public static void WrongArgumentsThrow()
    {
        using var effect = Command.Compile(Ball);
        using var world = new World(maxInstances: 1);
        Throws<ArgumentException>(() => world.Play(effect, default, new Param("main", 1)));
        Throws<ArgumentException>(() => world.Play(effect, default, default(Param)));
        Throws<ArgumentException>(() => world.Play(effect, new PlayOptions { Variant = "fire" }));
        Throws<ArgumentNullException>(() => world.Play(null!));
        var instance = world.Play(effect);
        Equal(world.Play(effect).Playing, false);
        default(Instance).Stop();
        Throws<ArgumentException>(() => instance.SetParam("power", Vector2.One));
        Throws<ArgumentException>(() => instance.Move(new(float.NaN, 0)));
        Throws<ArgumentException>(() => instance.SetRate(0, double.NaN));
        Throws<ArgumentException>(() => world.ShiftOrigin(new(float.PositiveInfinity, 0)));
        Throws<ArgumentException>(() => world.Add(new ColliderOptions((ColliderShape)99)));
        Throws<ArgumentException>(() => world.Add(new ColliderOptions(ColliderShape.Polygon)));
        Throws<ArgumentException>(() => new World(maxParticles: -1, threads: 2));
        Throws<ArgumentException>(() => new Film(99_999, 1));
        Throws<KeyNotFoundException>(() => effect.Field("wind"));
        var message = Throws<MoteException>(() => Effect.Load("scene.toml")).Message;
        Equal(message.StartsWith("scene.toml: ") && message.Contains("`mote compile`"), true);
        Throws<MoteException>(() => Effect.Load([]));
    }
}
