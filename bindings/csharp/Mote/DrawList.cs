using System.Runtime.CompilerServices;

namespace Mote;

/// <summary>What to collect. <c>default</c> and <c>new()</c> are the same.</summary>
public record struct DrawOptions
{
    /// <summary>Also make triangles.</summary>
    public bool Mesh { get; set; }

    /// <summary>Culls the quads that cannot touch this part of the world.</summary>
    public Rect? View { get; set; }

    /// <summary>Screen pixels for each unit of the world. 1 unless it is set.</summary>
    public float? Zoom { get; set; }

    /// <summary>
    /// The layers from this to <see cref="MaxLayer"/> are collected, both included.
    /// </summary>
    public float? MinLayer { get; set; }

    public float? MaxLayer { get; set; }

    /// <summary>After <see cref="World.Step"/>: the time to draw within it, from 0 to 1.</summary>
    public float? Interpolation { get; set; }
}

/// <summary>
/// What to draw, for a sprite batch or a film. Keep one from frame to frame: it allocates only to
/// grow. Its spans and arrays are managed memory, which the next <see cref="Collect"/> overwrites.
/// </summary>
public sealed unsafe class DrawList : IDisposable
{
    /// <summary>Quads are written in place only at a multiple of this many bytes.</summary>
    private const int Alignment = 64;

    private readonly DrawListHandle handle;
    private Quad[] quads = [];
    private int firstQuad, quadCount, vertexCount, indexCount;
    private Vertex[] vertices = [];
    private int[] indices = [];
    private Batch[] batches = [], meshBatches = [];
    private int batchCount, meshBatchCount;
    private bool failed;

    public DrawList()
    {
        handle = Native.mote_draw_list_create(out var error);
        error.ThrowIfFailed();
    }

    public ReadOnlySpan<Quad> Quads => quads.AsSpan(firstQuad, quadCount);

    /// <summary>Ranges of <see cref="Quads"/>.</summary>
    public ReadOnlySpan<Batch> Batches => batches.AsSpan(0, batchCount);

    /// <summary>
    /// This and the next two are empty unless <see cref="DrawOptions.Mesh"/> was set.
    /// </summary>
    public ArraySegment<Vertex> Vertices => new(vertices, 0, vertexCount);

    /// <summary>Three for each triangle. Triangles may wind either way.</summary>
    public ArraySegment<int> Indices => new(indices, 0, indexCount);

    /// <summary>Ranges of <see cref="Indices"/>.</summary>
    public ReadOnlySpan<Batch> MeshBatches => meshBatches.AsSpan(0, meshBatchCount);

    /// <summary>Upload the atlas again when this changes.</summary>
    public ulong AtlasVersion => Native.mote_get_atlas(Handle).Version;

    public int AtlasWidth => Native.mote_get_atlas(Handle).Width;

    public int AtlasHeight => Native.mote_get_atlas(Handle).Height;

    /// <summary>After a failure, the C list may point into an array that is gone.</summary>
    internal DrawListHandle Handle =>
        failed ? throw new InvalidOperationException("The last Collect failed.") : handle;

    /// <summary>Replaces the contents with the world at its present time.</summary>
    public void Collect(World world, in DrawOptions options = default)
    {
        using var lease = handle.Hold();
        quadCount = vertexCount = indexCount = batchCount = meshBatchCount = 0;
        failed = true;
        while (!TryCollect(Check.NotNull(world), options)) { }
        failed = false;
    }

    /// <summary>
    /// The texture of the mesh and of sprites, premultiplied, in rows from the top.
    /// </summary>
    public Color[] CopyAtlas()
    {
        using var lease = Handle.Hold();
        var atlas = Native.mote_get_atlas(handle);
        return new ReadOnlySpan<Color>(atlas.Pixels, atlas.Width * atlas.Height).ToArray();
    }

    /// <summary>The part of the atlas that a quad with this figure shows.</summary>
    public AtlasFrame FrameOf(Figure figure)
    {
        using var lease = Handle.Hold();
        var atlas = Native.mote_get_atlas(handle);
        var index = (uint)(figure - Figure.Sprite);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(
            index, atlas.FrameCount, nameof(figure));
        var frame = atlas.Frames[index];
        return new AtlasFrame(frame.X, frame.Y, frame.Width, frame.Height);
    }

    public void Dispose() => handle.Dispose();

    private static T* Address<T>(T[] pinned) where T : unmanaged =>
        pinned.Length > 0 ? (T*)Unsafe.AsPointer(ref pinned[0]) : null;

    private static T[] Pinned<T>(nuint least) =>
        GC.AllocateUninitializedArray<T>(checked((int)(least + least / 2 + 64)), pinned: true);

    private static int CopyBatches(Native.Batch* from, nuint count, ref Batch[] to)
    {
        if (count > (nuint)to.Length) to = new Batch[2 * count + 16];
        for (nuint i = 0; i < count; i++)
        {
            to[i] = new Batch((int)from[i].First, (int)from[i].Count, from[i].Blend);
        }
        return (int)count;
    }

    /// <summary>Returns false if it had to grow an array.</summary>
    private bool TryCollect(World world, in DrawOptions options)
    {
        var native = new Native.DrawOptions
        {
            StructSize = (nuint)sizeof(Native.DrawOptions),
            View = options.View.GetValueOrDefault(),
            HasView = options.View.HasValue,
            Zoom = options.Zoom ?? 1,
            Mesh = options.Mesh,
            MinLayer = options.MinLayer ?? float.NegativeInfinity,
            MaxLayer = options.MaxLayer ?? float.PositiveInfinity,
            Interpolation = options.Interpolation ?? 1,
            QuadBuffer = Address(quads) + firstQuad,
            QuadCapacity = (nuint)(quads.Length - firstQuad),
            VertexBuffer = Address(vertices),
            VertexCapacity = (nuint)vertices.Length,
        };
        Native.mote_collect(handle, world.Handle, native, out var error);
        error.ThrowIfFailed();
        var found = Native.mote_get_quads(handle);
        var mesh = options.Mesh ? Native.mote_get_mesh(handle) : default;
        if (found.QuadCount > native.QuadCapacity)
        {
            quads = Pinned<Quad>(found.QuadCount);
            // An array starts at a multiple of 8 bytes, so one of its first 8 quads is aligned.
            firstQuad = 0;
            while (firstQuad < 8 && (nuint)(Address(quads) + firstQuad) % Alignment != 0)
            {
                firstQuad++;
            }
            return false;
        }
        if (mesh.VertexCount > native.VertexCapacity)
        {
            vertices = Pinned<Vertex>(mesh.VertexCount);
            return false;
        }
        if (mesh.IndexCount > (nuint)indices.Length) indices = Pinned<int>(mesh.IndexCount);
        (quadCount, vertexCount) = ((int)found.QuadCount, (int)mesh.VertexCount);
        indexCount = (int)mesh.IndexCount;
        new ReadOnlySpan<int>(mesh.Indices, indexCount).CopyTo(indices);
        batchCount = CopyBatches(found.Batches, found.BatchCount, ref batches);
        meshBatchCount = CopyBatches(mesh.Batches, mesh.BatchCount, ref meshBatches);
        return true;
    }
}
