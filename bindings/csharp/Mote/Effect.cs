using System.Runtime.InteropServices;

namespace Mote;

/// <summary>
/// What a scene describes. It is immutable, and any number of worlds and threads may share it.
/// Instances play on after it is disposed.
/// </summary>
public sealed class Effect : IDisposable
{
    private readonly Native.EffectInfo info;
    private readonly string[] emitters;

    private unsafe Effect(EffectHandle handle)
    {
        Handle = handle;
        Native.mote_effect_describe(handle, out info, (nuint)sizeof(Native.EffectInfo));
        emitters = ListNames(i => Native.mote_emitter_name(handle, i));
        Variants = ListNames(i => Native.mote_variant_name(handle, i));
        Params = ListNames(i => Native.mote_effect_param(handle, i, out var p) ? (nint)p.Name : 0);
    }

    /// <summary>Reads a .motefx file, which <c>mote compile</c> makes from a scene.</summary>
    /// <exception cref="MoteException">It is not one, or is damaged.</exception>
    public static Effect Load(string file)
    {
        try
        {
            return Load(File.ReadAllBytes(file));
        }
        catch (MoteException error)
        {
            throw new MoteException(error.Code, $"{file}: {error.Message}");
        }
    }

    /// <summary>The same for its bytes, which are not kept.</summary>
    public static Effect Load(ReadOnlySpan<byte> bytes)
    {
        var handle = Native.mote_load_compiled(bytes, (nuint)bytes.Length, out var error);
        error.ThrowIfFailed();
        return new Effect(handle);
    }

    public ulong Seed => info.Seed;

    /// <summary>The steps per second that it asks for. The world's own rate applies.</summary>
    public double StepRate => info.StepRate;

    /// <summary>The most particles that one instance holds at once.</summary>
    public int Capacity => (int)info.Capacity;

    /// <summary>This and the next two describe its canvas.</summary>
    public double Duration => info.Duration;

    public int Width => info.Width;

    public int Height => info.Height;

    /// <summary>An emitter's number is its index here.</summary>
    public IReadOnlyList<string> Emitters => emitters;

    public IReadOnlyList<string> Variants { get; }

    public IReadOnlyList<string> Params { get; }

    internal EffectHandle Handle { get; }

    /// <summary>The number of this emitter.</summary>
    /// <exception cref="KeyNotFoundException">There is none.</exception>
    public int Emitter(string name) => Found(Array.IndexOf(emitters, name), name);

    /// <summary>The number of this field.</summary>
    /// <exception cref="KeyNotFoundException">There is none.</exception>
    public int Field(string name) => Found(Native.mote_find_field(Handle, name), name);

    /// <summary>
    /// An effect that repeats seamlessly from the time <paramref name="start"/> on, when it is
    /// played with this seed at its own step rate.
    /// </summary>
    public Effect Loop(double seconds, ulong seed, out double start)
    {
        var handle = Native.mote_make_loop(Handle, seconds, seed, out start, out var error);
        error.ThrowIfFailed();
        return new Effect(handle);
    }

    public void Dispose() => Handle.Dispose();

    private static int Found(int index, string name) =>
        index >= 0 ? index : throw new KeyNotFoundException($"The effect has no \"{name}\".");

    private static string[] ListNames(Func<int, nint> nameAt)
    {
        List<string> names = [];
        while (Marshal.PtrToStringUTF8(nameAt(names.Count)) is { } name) names.Add(name);
        return [.. names];
    }
}
