using System.Numerics;
using System.Text;

namespace Mote;

/// <summary>
/// Plays any number of instances of any number of effects, at a fixed step. One thread at a time
/// may use it. After it is disposed, it and its instances throw
/// <see cref="ObjectDisposedException"/>.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    /// <summary>A null world, for which C calls do nothing.</summary>
    internal static readonly WorldHandle None = new();

    private const int MaxParams = 64;
    private const int NameBytes = 129;

    private Event[] events = [];

    /// <param name="threads">0 means one for each core. Their number changes no result.</param>
    public World(
        double stepRate = 60, int maxParticles = 100_000, int maxInstances = 1024,
        int maxEvents = 4096, int threads = 1)
    {
        var pool = new Pool(threads);
        var options = new Native.WorldOptions
        {
            StructSize = (nuint)sizeof(Native.WorldOptions),
            StepRate = stepRate,
            MaxParticles = (nuint)maxParticles,
            MaxInstances = (nuint)maxInstances,
            MaxEvents = (nuint)maxEvents,
            RunJobs = pool.RunJobs,
            JobsUser = pool.User,
        };
        Handle = Native.mote_world_create(options, out var error);
        pool.GiveTo(Handle, ref error);
    }

    public ulong Steps => Native.mote_steps(Handle);

    /// <summary>Those of the last step, update or advance, in order. Its array is reused.</summary>
    public ReadOnlySpan<Event> Events
    {
        get
        {
            var count = 0;
            for (; Native.mote_get_event(Handle, (nuint)count, out var e); count++)
            {
                Native.mote_get_event_detail(
                    Handle, (nuint)count, out var detail, (nuint)sizeof(Native.EventDetail));
                if (count == events.Length) Array.Resize(ref events, Math.Max(256, 2 * count));
                events[count] = new Event(
                    e.Kind, new Instance(this, e.Instance), e.Emitter, e.Id, e.Position, e.Velocity,
                    e.Normal, detail.Step,
                    detail.Collider != 0 ? new Collider(this, detail.Collider) : null, detail.Tile);
            }
            return events.AsSpan(0, count);
        }
    }

    /// <summary>How many events did not fit <c>maxEvents</c>.</summary>
    public ulong LostEvents => Native.mote_lost_events(Handle);

    internal WorldHandle Handle { get; }

    /// <summary>Counts the calls after which views of the particles are stale.</summary>
    internal long Version { get; private set; }

    /// <summary>Starts an instance. If the world is full, the result is not playing.</summary>
    public Instance Play(Effect effect, Vector2 position) =>
        Play(effect, new PlayOptions { Position = position });

    /// <param name="values">For its parameters. They apply after the variant.</param>
    public Instance Play(
        Effect effect, in PlayOptions options = default, params ReadOnlySpan<Param> values)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan(values.Length, MaxParams);
        var names = stackalloc byte[(values.Length + 1) * NameBytes];
        var nativeValues = stackalloc Native.Param[values.Length];
        for (var i = 0; i < values.Length; i++)
        {
            nativeValues[i] = values[i].Value;
            nativeValues[i].Name = WriteName(values[i].Name, names + (i + 1) * NameBytes);
        }
        var native = new Native.PlayOptions
        {
            StructSize = (nuint)sizeof(Native.PlayOptions),
            Seed = options.Seed ?? 0,
            HasSeed = options.Seed.HasValue,
            Position = options.Position,
            Rotation = options.Rotation,
            Scale = options.Scale ?? 1,
            Tint = options.Tint ?? new Color(255, 255, 255),
            Mirror = options.Mirror,
            Keep = options.Keep,
            Layer = options.Layer,
            Cosmetic = options.Cosmetic,
            AllowFull = true,
            Variant = WriteName(options.Variant ?? "", names),
            Params = nativeValues,
            ParamCount = (nuint)values.Length,
        };
        var id = Native.mote_play(Change(), Check.NotNull(effect).Handle, native, out var error);
        error.ThrowIfFailed();
        return new Instance(this, id);
    }

    /// <summary>Runs one step.</summary>
    public void Step() => Native.mote_step(Change());

    /// <summary>Advances by a frame's time, of up to a quarter of a second.</summary>
    public void Update(double seconds)
    {
        Check.Finite(seconds);
        Native.mote_update(Change(), seconds);
    }

    /// <summary>
    /// Advances to so many seconds since the world began. Time never runs backward.
    /// </summary>
    public void AdvanceTo(double time)
    {
        Check.Finite(time);
        Native.mote_advance_to(Change(), time);
    }

    /// <summary>Does now the work of an effect's first play.</summary>
    public void Preload(Effect effect, bool cosmetic = false)
    {
        Native.mote_preload(Change(), Check.NotNull(effect).Handle, cosmetic, out var error);
        error.ThrowIfFailed();
    }

    /// <summary>
    /// Lets go of an effect. Returns false, and does nothing, while it is playing.
    /// </summary>
    public bool Unload(Effect effect) => Native.mote_unload(Change(), Check.NotNull(effect).Handle);

    /// <summary>The instances of one effect go on as those of its new version.</summary>
    public void Reload(Effect before, Effect after)
    {
        Native.mote_reload(
            Change(), Check.NotNull(before).Handle, Check.NotNull(after).Handle, out var error);
        error.ThrowIfFailed();
    }

    /// <summary>Keeps this share of all births, from 0 to 1.</summary>
    public void SetDensity(float density, bool cosmeticOnly = false)
    {
        Check.Finite(density);
        Native.mote_set_density(Change(), density, cosmeticOnly);
    }

    /// <summary>
    /// Lets cosmetic instances sleep that cannot reach this. Null wakes them all.
    /// </summary>
    public void SleepOutside(Rect? view)
    {
        var rect = view.GetValueOrDefault();
        Native.mote_sleep_outside(Change(), view.HasValue ? &rect : null);
    }

    public void Dispose() => Handle.Dispose();

    internal WorldHandle Change()
    {
        Version++;
        return Handle;
    }

    private static byte* WriteName(string name, byte* to)
    {
        if (!Encoding.UTF8.TryGetBytes(name, new Span<byte>(to, NameBytes - 1), out var length))
        {
            throw new ArgumentException($"The name \"{name}\" is too long.");
        }
        to[length] = 0;
        return to;
    }
}
