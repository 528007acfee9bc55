using System.Numerics;

namespace Mote;

public enum FieldType { Point, Target, Vortex, Wind, Turbulence }

/// <summary>A force on the particles of all effects, with the keys of a scene's field.</summary>
/// <param name="Strength">For a point, G times its mass.</param>
/// <param name="Size">A point's softening, a vortex's radius, or the scale of turbulence.</param>
/// <param name="Velocity">Of wind.</param>
/// <param name="Speed">Of turbulence.</param>
public readonly record struct FieldOptions(
    FieldType Type, float Strength, Vector2 Position = default, float Size = 100,
    Vector2 Velocity = default, float Speed = 0.5f, float KillRadius = 0,
    float Range = float.PositiveInfinity, uint Mask = uint.MaxValue)
{
    internal unsafe Native.Field ToNative() => new()
    {
        StructSize = (nuint)sizeof(Native.Field),
        Type = Type,
        Position = Position,
        Strength = Strength,
        Size = Size,
        Velocity = Velocity,
        Speed = Speed,
        KillRadius = KillRadius,
        Range = Range,
        Mask = Mask,
    };
}

/// <summary>A field of a world. Once it is removed, its calls do nothing.</summary>
public readonly record struct Field
{
    private readonly World? world;

    internal Field(World world, ulong id) => (this.world, Id) = (world, id);

    public ulong Id { get; }

    private WorldHandle Changed => world?.Change() ?? World.None;

    public void Set(in FieldOptions options)
    {
        if (world is null) return;
        Native.mote_set_field(Changed, Id, options.ToNative(), out var error);
        error.ThrowIfFailed();
    }

    public void Remove() => Native.mote_remove_field(Changed, Id);
}

public enum ColliderShape { Line, Circle, Rect, Polygon, Chain, Tiles }

/// <summary>
/// A shape that the particles of all effects hit, with the keys of a scene's collider.
/// </summary>
/// <param name="Position">Its centre.</param>
/// <param name="Size">The vector along a line, or the size of a rect or of one tile.</param>
/// <param name="Points">Of a polygon or a chain, relative to its position.</param>
/// <param name="Tiles">Which are solid, by row from the top and then by column.</param>
public readonly record struct ColliderOptions(
    ColliderShape Shape, Vector2 Position = default, Vector2 Size = default, float Radius = 0,
    Vector2[]? Points = null, bool[,]? Tiles = null, float Rotation = 0, float Restitution = 1,
    float Friction = 0, bool Kill = false, bool OneWay = false, uint Mask = uint.MaxValue);

/// <summary>A collider of a world. Once it is removed, its calls do nothing.</summary>
public readonly record struct Collider
{
    private readonly World? world;

    internal Collider(World world, ulong id) => (this.world, Id) = (world, id);

    public ulong Id { get; }

    private WorldHandle Changed => world?.Change() ?? World.None;

    /// <summary>Moves it there in the course of the next update, pushing particles.</summary>
    public void Move(Vector2 position, float rotation = 0)
    {
        Check.Finite((double)position.X + position.Y + rotation);
        Native.mote_move_collider(Changed, Id, position.X, position.Y, rotation);
    }

    public void Teleport(Vector2 position, float rotation = 0)
    {
        Check.Finite((double)position.X + position.Y + rotation);
        Native.mote_teleport_collider(Changed, Id, position.X, position.Y, rotation);
    }

    /// <summary>Does nothing unless it is a tile map that has this tile.</summary>
    public void SetTile(int column, int row, bool solid) =>
        Native.mote_set_tile(Changed, Id, (uint)column, (uint)row, solid);

    public void Remove() => Native.mote_remove_collider(Changed, Id);
}

public sealed unsafe partial class World
{
    public Field Add(in FieldOptions field)
    {
        var id = Native.mote_add_field(Change(), field.ToNative(), out var error);
        error.ThrowIfFailed();
        return new Field(this, id);
    }

    /// <summary>The world copies the points and the tiles.</summary>
    public Collider Add(in ColliderOptions collider)
    {
        fixed (Vector2* points = collider.Points)
        fixed (bool* tiles = collider.Tiles)
        {
            var native = new Native.Collider
            {
                StructSize = (nuint)sizeof(Native.Collider),
                Shape = collider.Shape,
                Position = collider.Position,
                Size = collider.Size,
                Radius = collider.Radius,
                Restitution = collider.Restitution,
                Friction = collider.Friction,
                Kill = collider.Kill,
                Points = points,
                PointCount = (nuint)(collider.Points?.Length ?? 0),
                Tiles = tiles,
                Columns = (uint)(collider.Tiles?.GetLength(1) ?? 0),
                Rows = (uint)(collider.Tiles?.GetLength(0) ?? 0),
                Rotation = collider.Rotation,
                Mask = collider.Mask,
                OneWay = collider.OneWay,
            };
            var id = Native.mote_add_collider(Change(), native, out var error);
            error.ThrowIfFailed();
            return new Collider(this, id);
        }
    }

    /// <summary>Subtracts this from every position.</summary>
    public void ShiftOrigin(Vector2 newOrigin)
    {
        Check.Finite((double)newOrigin.X + newOrigin.Y);
        Native.mote_shift_origin(Change(), newOrigin.X, newOrigin.Y);
    }
}
