using System.Numerics;

namespace Mote;

/// <summary>How an instance starts. <c>default</c> and <c>new()</c> are the same.</summary>
public record struct PlayOptions
{
    public Vector2 Position { get; set; }

    /// <summary>In degrees, clockwise.</summary>
    public float Rotation { get; set; }

    /// <summary>1 unless it is set.</summary>
    public float? Scale { get; set; }

    public bool Mirror { get; set; }

    public Color? Tint { get; set; }

    /// <summary>Equal seeds play alike. Without one, each play gets a new one.</summary>
    public ulong? Seed { get; set; }

    /// <summary>Added to the layer of each of its emitters.</summary>
    public float Layer { get; set; }

    /// <summary>Keeps it from finishing until it is stopped.</summary>
    public bool Keep { get; set; }

    /// <summary>Keeps it out of snapshots and the hash.</summary>
    public bool Cosmetic { get; set; }

    public string? Variant { get; set; }
}

/// <summary>
/// One playback of an effect. Once it has finished its calls do nothing, as do those of
/// <c>default</c>.
/// </summary>
public readonly record struct Instance
{
    private readonly World? world;

    internal Instance(World world, ulong id) => (this.world, Id) = (world, id);

    /// <summary>The same after a snapshot is restored.</summary>
    public ulong Id { get; }

    public bool Playing => Native.mote_playing(Read, Id);

    /// <summary>A box around its particles, or null if it has none.</summary>
    public Rect? Bounds => Native.mote_get_bounds(Read, Id, out var box) ? box : null;

    private WorldHandle Read => world?.Handle ?? World.None;

    private WorldHandle Changed => world?.Change() ?? World.None;

    /// <summary>
    /// Sets the whole transform, as of the end of the next update. Particles spawn along the way.
    /// </summary>
    public void Move(Vector2 position, float rotation = 0, float scale = 1, bool mirror = false)
    {
        Check.Finite((double)position.X + position.Y + rotation + scale);
        Native.mote_move(Changed, Id, position.X, position.Y, rotation, scale, mirror);
    }

    /// <summary>Moves instantly: nothing spawns along the way.</summary>
    public void Teleport(Vector2 position, float rotation = 0, float scale = 1, bool mirror = false)
    {
        Check.Finite((double)position.X + position.Y + rotation + scale);
        Native.mote_teleport(Changed, Id, position.X, position.Y, rotation, scale, mirror);
    }

    /// <exception cref="ArgumentException">
    /// The effect has no such parameter of this type.
    /// </exception>
    public void SetParam(string name, double number) =>
        Require(Native.mote_set_number(Changed, Id, name, number), name);

    public void SetParam(string name, Color color) =>
        Require(Native.mote_set_color(Changed, Id, name, color), name);

    public void SetParam(string name, Vector2 pair) =>
        Require(Native.mote_set_pair(Changed, Id, name, pair.X, pair.Y), name);

    /// <summary>Null selects the defaults.</summary>
    public void SetVariant(string? name) =>
        Require(Native.mote_set_variant(Changed, Id, name), name);

    public void SetTint(Color tint) => Native.mote_set_tint(Changed, Id, tint);

    public void SetPaused(bool paused) => Native.mote_set_paused(Changed, Id, paused);

    /// <param name="scale">From 0 to 16.</param>
    public void SetTimeScale(float scale)
    {
        Check.Finite(scale);
        Native.mote_set_time_scale(Changed, Id, scale);
    }

    public void SetVisible(bool visible) => Native.mote_set_visible(Changed, Id, visible);

    public void SetLayer(float layer)
    {
        Check.Finite(layer);
        Native.mote_set_layer(Changed, Id, layer);
    }

    /// <summary>Spawns particles now.</summary>
    public void Burst(int emitter, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        Native.mote_burst(Changed, Id, emitter, (uint)count);
    }

    /// <param name="rate">In particles per second.</param>
    public void SetRate(int emitter, double rate)
    {
        Check.Finite(rate);
        Native.mote_set_rate(Changed, Id, emitter, rate);
    }

    /// <summary>Fixes one of its own fields at a position in the world.</summary>
    public void MoveField(int field, Vector2 position)
    {
        Check.Finite((double)position.X + position.Y);
        Native.mote_move_field(Changed, Id, field, position.X, position.Y);
    }

    /// <summary>Ends emission. Its particles live out their lifetimes.</summary>
    public void Stop() => Native.mote_stop(Changed, Id);

    public void StopEmitter(int emitter) => Native.mote_stop_emitter(Changed, Id, emitter);

    /// <summary>Removes it and its particles now.</summary>
    public void Kill() => Native.mote_kill(Changed, Id);

    /// <summary>Returns whether the particle was alive.</summary>
    public bool KillParticle(int emitter, uint id) =>
        Native.mote_kill_particle(Changed, Id, emitter, id);

    public override string ToString() => $"Instance {Id}";

    private void Require(bool done, string? name)
    {
        if (done || !Playing) return;
        throw new ArgumentException($"The effect has no \"{name}\" that takes this value.");
    }
}
