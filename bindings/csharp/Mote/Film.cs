using System.Numerics;

namespace Mote;

/// <summary>
/// The software renderer. Its pictures are premultiplied, in rows from the top, and have the same
/// bytes on every machine.
/// </summary>
public sealed unsafe class Film : IDisposable
{
    private readonly FilmHandle handle;
    private readonly Color[] pixels;

    /// <param name="canvas">
    /// The effect whose background, afterimage and post-processing apply.
    /// </param>
    /// <param name="scale">Pixels for each unit of the world. At 0 the canvas is fitted.</param>
    public Film(
        int width, int height, Effect? canvas = null, double scale = 0, bool transparent = false,
        int threads = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(width);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(height);
        var effect = canvas?.Handle ?? new EffectHandle();
        using var lease = effect.Hold();
        var pool = new Pool(threads);
        var options = new Native.FilmOptions
        {
            StructSize = (nuint)sizeof(Native.FilmOptions),
            Width = width,
            Height = height,
            Scale = scale,
            RunJobs = pool.RunJobs,
            JobsUser = pool.User,
            Transparent = transparent,
        };
        handle = Native.mote_film_create(effect, options, out var error);
        pool.GiveTo(handle, ref error);
        pixels = new Color[width * height];
    }

    /// <summary>
    /// Advances the world to a time, and draws it with its afterimage. The next picture overwrites
    /// the result.
    /// </summary>
    public ReadOnlySpan<Color> Shoot(World world, double time)
    {
        using var lease = handle.Hold();
        var picture = Native.mote_film_shoot(
            handle, Check.NotNull(world).Change(), time, out var error);
        return Copy(picture, ref error);
    }

    /// <summary>Draws a list as it is, about that position of the world.</summary>
    public ReadOnlySpan<Color> Draw(DrawList list, Vector2 center)
    {
        using var lease = handle.Hold();
        var picture = Native.mote_film_draw(
            handle, Check.NotNull(list).Handle, center.X, center.Y, out var error);
        GC.KeepAlive(list);  // its quads are in a managed array
        return Copy(picture, ref error);
    }

    public void Dispose() => handle.Dispose();

    private Color[] Copy(Native.Picture picture, ref Native.Error error)
    {
        error.ThrowIfFailed();
        new ReadOnlySpan<Color>(picture.Pixels, pixels.Length).CopyTo(pixels);
        return pixels;
    }
}
