using System.Numerics;

namespace Mote;

// The plain records, laid out as those of mote.h. Units are pixels, seconds and degrees.

/// <summary>The same four bytes as MonoGame's and FNA's Color.</summary>
public readonly record struct Color(byte R, byte G, byte B, byte A = 255);

/// <summary>A part of the world, in which y points down.</summary>
public readonly record struct Rect(float Left, float Top, float Right, float Bottom);

/// <summary>A live particle as of the last step. Its colour is not premultiplied.</summary>
/// <param name="Id">Its birth number within its instance and emitter.</param>
public readonly record struct Particle(
    ulong InstanceId, int Emitter, uint Id, Vector2 Position, Vector2 Velocity, float Age,
    float Lifetime, float Size, float Rotation, Vector4 Color, float Mass, uint Frame);

/// <param name="Dropped">Births that a capacity or the world's budget refused.</param>
public readonly record struct Counts(ulong Alive, ulong Emitted, ulong Dropped);

/// <summary>Sums over the particles of an effect that act on each other.</summary>
public readonly record struct Mechanics(
    double KineticEnergy, double PotentialEnergy, double MomentumX, double MomentumY);

public enum EventKind { Death, Apex, Collision, Finished }

/// <summary>
/// Particles raise the events that their emitter's <c>report</c> lists, and every instance raises
/// <see cref="EventKind.Finished"/>.
/// </summary>
/// <param name="Velocity">After any bounce.</param>
/// <param name="Step">The same when a rollback runs that step again.</param>
/// <param name="Collider">The world's collider that was hit.</param>
/// <param name="Tile">In a tile map, the one that was hit: row * columns + column.</param>
public readonly record struct Event(
    EventKind Kind, Instance Instance, int Emitter, uint ParticleId, Vector2 Position,
    Vector2 Velocity, Vector2 Normal, ulong Step, Collider? Collider, uint Tile);

/// <summary>
/// What fills a quad. From <see cref="Sprite"/> on, these are the atlas's frames.
/// </summary>
public enum Figure : ushort { Circle, Square, Glow, Streak, Ribbon, RibbonEnd, Sprite = 16 }

/// <param name="Color">Premultiplied. Additive light has an alpha of 0.</param>
/// <param name="Rotation">Clockwise, in 1/65536 of a turn.</param>
public readonly record struct Quad(
    Vector2 Center, Vector2 Size, Color Color, ushort Rotation, Figure Figure);

/// <summary>20 bytes, laid out as SDL 2's vertex. The colour is premultiplied.</summary>
public readonly record struct Vertex(Vector2 Position, Color Color, Vector2 TextureCoordinate);

/// <summary>
/// <see cref="Over"/> is premultiplied alpha blending, which serves additive particles too.
/// </summary>
public enum Blend { Over, Multiply, Screen }

/// <summary>Consecutive quads, or indices of the mesh, that can be drawn in one call.</summary>
public readonly record struct Batch(int First, int Count, Blend Blend);

/// <summary>A rectangle of the atlas, in pixels.</summary>
public readonly record struct AtlasFrame(int X, int Y, int Width, int Height);

/// <summary>A value for one of an effect's parameters.</summary>
public readonly struct Param
{
    public Param(string name, double number) => (Name, Value.Number) = (name, number);

    public Param(string name, Color color) => (Name, Value.Color, Value.Type) = (name, color, 1);

    public Param(string name, Vector2 pair) => (Name, Value.Pair, Value.Type) = (name, pair, 2);

    public string Name { get; }

    internal readonly Native.Param Value;
}

public enum ErrorCode
{
    /// <summary>Too many images for one atlas, or too many quads for a mesh.</summary>
    Limit = 3,
    /// <summary>A compiled effect is invalid, or an effect cannot loop.</summary>
    Scene,
    /// <summary>This and the next three refuse a snapshot. The world is unchanged.</summary>
    Damaged,
    NewerFormat,
    UnknownEffect,
    DoesNotFit,
    System,
}

/// <summary>Invalid data. A wrong call throws one of .NET's own exceptions.</summary>
public sealed class MoteException(ErrorCode code, string message) : Exception(message)
{
    public ErrorCode Code { get; } = code;
}
