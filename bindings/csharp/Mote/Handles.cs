using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Mote;

// A call holds its safe handles, so disposing one on any thread never frees it during that call.
internal abstract class NativeHandle() : SafeHandle(0, ownsHandle: true)
{
    public override bool IsInvalid => handle == 0;

    /// <summary>Keeps it from being freed while its memory is read.</summary>
    internal Lease Hold()
    {
        var held = false;
        DangerousAddRef(ref held);
        return new Lease(this);
    }

    internal readonly struct Lease(NativeHandle? handle) : IDisposable
    {
        public void Dispose() => handle?.DangerousRelease();
    }

    protected sealed override bool ReleaseHandle()
    {
        Destroy();
        return true;
    }

    protected abstract void Destroy();
}

/// <summary>The threads of a world or a film, which must outlive it.</summary>
internal readonly struct Pool
{
    private static readonly nint RunFunction = NativeLibrary.GetExport(
        NativeLibrary.Load(Native.Library, typeof(Pool).Assembly, null), "mote_pool_run");

    internal Pool(int threads)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(threads);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(threads, 1024);
        if (threads == 1) return;
        User = Native.mote_pool_create(threads, out var error);
        error.ThrowIfFailed();
    }

    internal nint User { get; }

    internal nint RunJobs => User != 0 ? RunFunction : 0;

    /// <summary>Gives it to the object that was just created, or frees it if that failed.</summary>
    internal void GiveTo(ThreadedHandle owner, ref Native.Error error)
    {
        if (owner.IsInvalid) Native.mote_pool_destroy(User);
        error.ThrowIfFailed();
        owner.Pool = User;
    }
}

internal abstract class ThreadedHandle : NativeHandle
{
    internal nint Pool { get; set; }
}

internal sealed class WorldHandle : ThreadedHandle
{
    protected override void Destroy()
    {
        Native.mote_world_destroy(handle);
        Native.mote_pool_destroy(Pool);
    }
}

internal sealed class FilmHandle : ThreadedHandle
{
    protected override void Destroy()
    {
        Native.mote_film_destroy(handle);
        Native.mote_pool_destroy(Pool);
    }
}

internal sealed class EffectHandle : NativeHandle
{
    protected override void Destroy() => Native.mote_effect_destroy(handle);
}

internal sealed class CheckpointHandle : NativeHandle
{
    protected override void Destroy() => Native.mote_checkpoint_destroy(handle);
}

internal sealed class DrawListHandle : NativeHandle
{
    protected override void Destroy() => Native.mote_draw_list_destroy(handle);
}

internal static class Check
{
    /// <summary>The C API ignores a call with a number that is not finite.</summary>
    internal static void Finite(double sum)
    {
        if (!double.IsFinite(sum)) throw new ArgumentException("A number is not finite.");
    }

    internal static T NotNull<T>(
        T value, [CallerArgumentExpression(nameof(value))] string name = "")
        where T : class
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return value;
    }
}
