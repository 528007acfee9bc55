using System.Numerics;

namespace Mote;

/// <summary>
/// A view of the live particles of an effect, as of the last step: by emitter, and within an
/// instance in birth order. It throws <see cref="InvalidOperationException"/> once the world has
/// changed.
/// </summary>
public readonly unsafe struct ParticleView
{
    private readonly World? world;
    private readonly Effect effect;
    private readonly long version;

    internal ParticleView(World world, Effect effect) =>
        (this.world, this.effect, version) = (world, effect, world.Version);

    public int Count => Fresh.CopyPositions(effect, []);

    private World Fresh => world is not null && world.Version == version
        ? world
        : throw new InvalidOperationException("The world has changed since this view was made.");

    /// <summary>Returns the part of <paramref name="buffer"/> that it has filled.</summary>
    /// <exception cref="ArgumentException">It is shorter than <see cref="Count"/>.</exception>
    public Span<Particle> CopyTo(Span<Particle> buffer) => Filled(
        buffer,
        (int)Native.mote_get_particles(Fresh.Handle, effect.Handle, buffer, (nuint)buffer.Length));

    /// <summary>The same for the positions alone, which is many times quicker.</summary>
    public Span<Vector2> CopyPositionsTo(Span<Vector2> buffer) =>
        Filled(buffer, Fresh.CopyPositions(effect, buffer));

    private static Span<T> Filled<T>(Span<T> buffer, int count) => count <= buffer.Length
        ? buffer[..count]
        : throw new ArgumentException($"There are {count} particles.", nameof(buffer));
}

public sealed unsafe partial class World
{
    private Native.Span[] spans = [];

    public ParticleView Particles(Effect effect)
    {
        ObjectDisposedException.ThrowIf(Handle.IsClosed, this);
        return new ParticleView(this, Check.NotNull(effect));
    }

    /// <summary>Totals of an emitter over every instance, finished ones included.</summary>
    public Counts Counts(Effect effect, int emitter)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(
            (uint)emitter, (uint)Check.NotNull(effect).Emitters.Count, nameof(emitter));
        return Native.mote_get_counts(Handle, effect.Handle, emitter);
    }

    /// <summary>Null unless some of the effect's particles act on each other.</summary>
    public Mechanics? Mechanics(Effect effect) =>
        Native.mote_get_mechanics(Handle, Check.NotNull(effect).Handle, out var sums) ? sums : null;

    /// <summary>Returns the number of particles, and writes those that fit.</summary>
    internal int CopyPositions(Effect effect, Span<Vector2> positions)
    {
        using var lease = Handle.Hold();
        int spanCount;
        while ((spanCount = ReadSpans(effect)) > spans.Length)
        {
            spans = new Native.Span[2 * spanCount];
        }
        var total = 0;
        foreach (var span in spans.AsSpan(0, spanCount))
        {
            var count = Math.Min((int)span.Count, positions.Length - total);
            for (var i = 0; i < count; i++)
            {
                positions[total + i] = new Vector2(span.X[i], span.Y[i]);
            }
            total += (int)span.Count;
        }
        return total;
    }

    private int ReadSpans(Effect effect)
    {
        fixed (Native.Span* first = spans)
        {
            return (int)Native.mote_get_spans(Handle, effect.Handle, first, (nuint)spans.Length);
        }
    }
}
