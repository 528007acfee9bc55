using System.Numerics;
using System.Runtime.InteropServices;

namespace Mote;

// The structs of mote.h that are not public as they are. Their names are those without "mote_".
#pragma warning disable CS0649 // C writes these fields

internal static unsafe partial class Native
{
    internal struct Error
    {
        internal int Code;
        private fixed byte message[508];

        internal void ThrowIfFailed()
        {
            if (Code == 0) return;
            fixed (byte* text = message)
            {
                var cause = Marshal.PtrToStringUTF8((nint)text)!;
                throw Code switch
                {
                    1 => new ArgumentException(cause),
                    2 => new OutOfMemoryException(),
                    _ => new MoteException((ErrorCode)Code, cause),
                };
            }
        }
    }

    internal struct Param
    {
        internal byte* Name;
        internal double Number;
        internal Vector2 Pair;
        internal Color Color;
        internal int Type;
    }

    internal struct EffectInfo
    {
        internal nuint StructSize;
        internal ulong Seed;
        internal double StepRate;
        internal nuint Capacity;
        internal double Duration, Fade;
        internal int Width, Height;
        internal Color Background;
        internal bool Markers;
        internal Vector2 Center;
        internal int EmitterCount;
    }

    internal struct WorldOptions
    {
        internal nuint StructSize;
        internal double StepRate;
        internal nuint MaxParticles, MaxInstances, MaxEvents;
        internal nint RunJobs, JobsUser;
    }

    internal struct PlayOptions
    {
        internal nuint StructSize;
        internal ulong Seed;
        internal Vector2 Position;
        internal float Rotation, Scale;
        internal Color Tint;
        internal bool Mirror, Keep, HasSeed;
        internal float Layer;
        internal bool Cosmetic, AllowFull;
        internal byte* Variant;
        internal Param* Params;
        internal nuint ParamCount;
    }

    internal struct Event
    {
        internal ulong Instance;
        internal EventKind Kind;
        internal int Emitter;
        internal uint Id;
        internal Vector2 Position, Velocity, Normal;
    }

    internal struct EventDetail
    {
        internal nuint StructSize;
        internal ulong Step, Collider;
        internal int SceneCollider;
        internal uint Tile;
    }

    internal struct Span
    {
        internal ulong Instance;
        internal int Emitter;
        internal nuint Count;
        internal float* X, Y, VelocityX, VelocityY;
    }

    internal struct Field
    {
        internal nuint StructSize;
        internal FieldType Type;
        internal Vector2 Position;
        internal float Strength, Size;
        internal Vector2 Velocity;
        internal float Speed, KillRadius;
        internal uint Unused;
        internal float Range;
        internal uint Mask;
    }

    internal struct Collider
    {
        internal nuint StructSize;
        internal ColliderShape Shape;
        internal Vector2 Position, Size;
        internal float Radius, Restitution, Friction;
        internal bool Kill;
        internal Vector2* Points;
        internal nuint PointCount;
        internal bool* Tiles;
        internal uint Columns, Rows;
        internal float Rotation;
        internal uint Mask;
        internal bool OneWay;
    }

    internal struct DrawOptions
    {
        internal nuint StructSize;
        internal Rect View;
        internal float Zoom;
        internal bool HasView, Markers, Mesh;
        internal float MinLayer, MaxLayer, Interpolation;
        internal Quad* QuadBuffer;
        internal Vertex* VertexBuffer;
        internal nuint QuadCapacity, VertexCapacity;
    }

    internal struct Batch
    {
        internal nuint First, Count;
        internal Blend Blend;
    }

    internal struct Quads
    {
        internal Quad* Items;
        internal Batch* Batches;
        internal nuint QuadCount, BatchCount;
    }

    internal struct Mesh
    {
        internal Vertex* Vertices;
        internal int* Indices;
        internal Batch* Batches;
        internal nuint VertexCount, IndexCount, BatchCount;
    }

    internal struct AtlasFrame
    {
        internal ushort X, Y, Width, Height;
        internal int Smaller;
    }

    internal struct Atlas
    {
        internal ulong Version;
        internal int Width, Height;
        internal Color* Pixels;
        internal AtlasFrame* Frames, Mipmaps;
        internal nuint FrameCount, MipmapCount;
    }

    internal struct FilmOptions
    {
        internal nuint StructSize;
        internal int Width, Height;
        internal double Scale;
        internal nint RunJobs, JobsUser;
        internal int Simd;
        internal bool Transparent;
    }

    internal struct Picture
    {
        internal int Width, Height;
        internal Color* Pixels;
    }
}
