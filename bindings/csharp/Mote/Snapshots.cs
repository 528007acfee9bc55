namespace Mote;

/// <summary>A saved state that stays in memory, for rollback. Keep a ring of them.</summary>
public sealed class Checkpoint : IDisposable
{
    public Checkpoint()
    {
        Handle = Native.mote_checkpoint_create(out var error);
        error.ThrowIfFailed();
    }

    internal CheckpointHandle Handle { get; }

    public void Dispose() => Handle.Dispose();
}

public sealed partial class World
{
    /// <summary>
    /// Of the whole state. It is the same on every machine and in every language.
    /// </summary>
    public ulong Hash() => Native.mote_hash(Handle);

    /// <summary>A snapshot, which any machine and any later version can restore.</summary>
    public byte[] Save()
    {
        var bytes = new byte[Save([])];
        Save(bytes);
        return bytes;
    }

    /// <summary>Returns the size of the snapshot, and writes it if it fits.</summary>
    public int Save(Span<byte> buffer) =>
        checked((int)Native.mote_save(Handle, buffer, (nuint)buffer.Length));

    /// <param name="effects">
    /// Those that are playing in it, unless this world has played them.
    /// </param>
    /// <exception cref="MoteException">It is refused, and the world is unchanged.</exception>
    public void Restore(ReadOnlySpan<byte> snapshot, params ReadOnlySpan<Effect> effects)
    {
        if (snapshot.IsEmpty) throw new MoteException(ErrorCode.Damaged, "the snapshot is empty");
        var leases = effects.IsEmpty ? [] : new NativeHandle.Lease[effects.Length];
        var handles = effects.IsEmpty ? [] : new nint[effects.Length];
        try
        {
            for (var i = 0; i < effects.Length; i++)
            {
                leases[i] = Check.NotNull(effects[i]).Handle.Hold();
                handles[i] = effects[i].Handle.DangerousGetHandle();
            }
            Native.mote_restore(
                Change(), snapshot, (nuint)snapshot.Length, handles, (nuint)handles.Length,
                out var error);
            error.ThrowIfFailed();
        }
        finally
        {
            foreach (var lease in leases) lease.Dispose();
        }
    }

    /// <summary>The same as saving, at about the speed of copying.</summary>
    public void Checkpoint(Checkpoint to)
    {
        Native.mote_save_checkpoint(Handle, Check.NotNull(to).Handle, out var error);
        error.ThrowIfFailed();
    }

    public void Rollback(Checkpoint to)
    {
        Native.mote_rollback(Change(), Check.NotNull(to).Handle, out var error);
        error.ThrowIfFailed();
    }
}
