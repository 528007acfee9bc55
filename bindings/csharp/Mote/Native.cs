using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]
[module: SkipLocalsInit]

namespace Mote;

// The functions of mote.h that the package calls.
internal static unsafe partial class Native
{
    internal const string Library = "mote-c";
    private const UnmanagedType CBool = UnmanagedType.U1;

    [LibraryImport(Library)]
    internal static partial nint mote_pool_create(int threads, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_pool_destroy(nint pool);

    // Effects

    [LibraryImport(Library)]
    internal static partial EffectHandle mote_load_compiled(
        ReadOnlySpan<byte> bytes, nuint size, out Error error);

    [LibraryImport(Library)]
    internal static partial EffectHandle mote_make_loop(
        EffectHandle effect, double seconds, ulong seed, out double start, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_effect_destroy(nint effect);

    [LibraryImport(Library)]
    internal static partial void mote_effect_describe(
        EffectHandle effect, out EffectInfo info, nuint size);

    [LibraryImport(Library)]
    internal static partial nint mote_emitter_name(EffectHandle effect, int emitter);

    [LibraryImport(Library)]
    internal static partial nint mote_variant_name(EffectHandle effect, int index);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_effect_param(EffectHandle effect, int index, out Param param);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    internal static partial int mote_find_field(EffectHandle effect, string name);

    // Worlds

    [LibraryImport(Library)]
    internal static partial WorldHandle mote_world_create(in WorldOptions options, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_world_destroy(nint world);

    [LibraryImport(Library)]
    internal static partial int mote_preload(
        WorldHandle world, EffectHandle effect, [MarshalAs(CBool)] bool cosmetic, out Error error);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_unload(WorldHandle world, EffectHandle effect);

    [LibraryImport(Library)]
    internal static partial int mote_reload(
        WorldHandle world, EffectHandle before, EffectHandle after, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_set_density(
        WorldHandle world, float density, [MarshalAs(CBool)] bool cosmeticOnly);

    [LibraryImport(Library)]
    internal static partial void mote_sleep_outside(WorldHandle world, Rect* view);

    [LibraryImport(Library)]
    internal static partial void mote_shift_origin(WorldHandle world, float x, float y);

    [LibraryImport(Library)]
    internal static partial void mote_step(WorldHandle world);

    [LibraryImport(Library)]
    internal static partial void mote_update(WorldHandle world, double seconds);

    [LibraryImport(Library)]
    internal static partial void mote_advance_to(WorldHandle world, double time);

    [LibraryImport(Library)]
    internal static partial ulong mote_steps(WorldHandle world);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_get_event(WorldHandle world, nuint index, out Event found);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_get_event_detail(
        WorldHandle world, nuint index, out EventDetail detail, nuint size);

    [LibraryImport(Library)]
    internal static partial ulong mote_lost_events(WorldHandle world);

    [LibraryImport(Library)]
    internal static partial Counts mote_get_counts(
        WorldHandle world, EffectHandle effect, int emitter);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_get_mechanics(
        WorldHandle world, EffectHandle effect, out Mechanics mechanics);

    [LibraryImport(Library)]
    internal static partial nuint mote_get_particles(
        WorldHandle world, EffectHandle effect, Span<Particle> particles, nuint capacity);

    [LibraryImport(Library)]
    internal static partial nuint mote_get_spans(
        WorldHandle world, EffectHandle effect, Span* spans, nuint capacity);

    // Snapshots

    [LibraryImport(Library)]
    internal static partial ulong mote_hash(WorldHandle world);

    [LibraryImport(Library)]
    internal static partial nuint mote_save(WorldHandle world, Span<byte> buffer, nuint capacity);

    [LibraryImport(Library)]
    internal static partial int mote_restore(
        WorldHandle world, ReadOnlySpan<byte> snapshot, nuint size, ReadOnlySpan<nint> effects,
        nuint effectCount, out Error error);

    [LibraryImport(Library)]
    internal static partial CheckpointHandle mote_checkpoint_create(out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_checkpoint_destroy(nint checkpoint);

    [LibraryImport(Library)]
    internal static partial int mote_save_checkpoint(
        WorldHandle world, CheckpointHandle checkpoint, out Error error);

    [LibraryImport(Library)]
    internal static partial int mote_rollback(
        WorldHandle world, CheckpointHandle checkpoint, out Error error);

    // Instances

    [LibraryImport(Library)]
    internal static partial ulong mote_play(
        WorldHandle world, EffectHandle effect, in PlayOptions options, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_move(
        WorldHandle world, ulong id, float x, float y, float rotation, float scale,
        [MarshalAs(CBool)] bool mirror);

    [LibraryImport(Library)]
    internal static partial void mote_teleport(
        WorldHandle world, ulong id, float x, float y, float rotation, float scale,
        [MarshalAs(CBool)] bool mirror);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_set_number(
        WorldHandle world, ulong id, string name, double number);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_set_color(
        WorldHandle world, ulong id, string name, Color color);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_set_pair(
        WorldHandle world, ulong id, string name, float x, float y);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_set_variant(WorldHandle world, ulong id, string? name);

    [LibraryImport(Library)]
    internal static partial void mote_set_tint(WorldHandle world, ulong id, Color tint);

    [LibraryImport(Library)]
    internal static partial void mote_set_paused(
        WorldHandle world, ulong id, [MarshalAs(CBool)] bool paused);

    [LibraryImport(Library)]
    internal static partial void mote_set_time_scale(WorldHandle world, ulong id, float scale);

    [LibraryImport(Library)]
    internal static partial void mote_set_visible(
        WorldHandle world, ulong id, [MarshalAs(CBool)] bool visible);

    [LibraryImport(Library)]
    internal static partial void mote_set_layer(WorldHandle world, ulong id, float layer);

    [LibraryImport(Library)]
    internal static partial void mote_burst(WorldHandle world, ulong id, int emitter, uint count);

    [LibraryImport(Library)]
    internal static partial void mote_set_rate(
        WorldHandle world, ulong id, int emitter, double rate);

    [LibraryImport(Library)]
    internal static partial void mote_move_field(
        WorldHandle world, ulong id, int field, float x, float y);

    [LibraryImport(Library)]
    internal static partial void mote_stop(WorldHandle world, ulong id);

    [LibraryImport(Library)]
    internal static partial void mote_stop_emitter(WorldHandle world, ulong id, int emitter);

    [LibraryImport(Library)]
    internal static partial void mote_kill(WorldHandle world, ulong id);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_kill_particle(
        WorldHandle world, ulong id, int emitter, uint particle);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_playing(WorldHandle world, ulong id);

    [LibraryImport(Library)]
    [return: MarshalAs(CBool)]
    internal static partial bool mote_get_bounds(WorldHandle world, ulong id, out Rect bounds);

    // The level

    [LibraryImport(Library)]
    internal static partial ulong mote_add_field(
        WorldHandle world, in Field field, out Error error);

    [LibraryImport(Library)]
    internal static partial int mote_set_field(
        WorldHandle world, ulong id, in Field field, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_remove_field(WorldHandle world, ulong id);

    [LibraryImport(Library)]
    internal static partial ulong mote_add_collider(
        WorldHandle world, in Collider collider, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_remove_collider(WorldHandle world, ulong id);

    [LibraryImport(Library)]
    internal static partial void mote_move_collider(
        WorldHandle world, ulong id, float x, float y, float rotation);

    [LibraryImport(Library)]
    internal static partial void mote_teleport_collider(
        WorldHandle world, ulong id, float x, float y, float rotation);

    [LibraryImport(Library)]
    internal static partial void mote_set_tile(
        WorldHandle world, ulong id, uint column, uint row, [MarshalAs(CBool)] bool solid);

    // Drawing

    [LibraryImport(Library)]
    internal static partial DrawListHandle mote_draw_list_create(out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_draw_list_destroy(nint list);

    [LibraryImport(Library)]
    internal static partial int mote_collect(
        DrawListHandle list, WorldHandle world, in DrawOptions options, out Error error);

    [LibraryImport(Library)]
    internal static partial Quads mote_get_quads(DrawListHandle list);

    [LibraryImport(Library)]
    internal static partial Mesh mote_get_mesh(DrawListHandle list);

    [LibraryImport(Library)]
    internal static partial Atlas mote_get_atlas(DrawListHandle list);

    [LibraryImport(Library)]
    internal static partial FilmHandle mote_film_create(
        EffectHandle canvas, in FilmOptions options, out Error error);

    [LibraryImport(Library)]
    internal static partial void mote_film_destroy(nint film);

    [LibraryImport(Library)]
    internal static partial Picture mote_film_shoot(
        FilmHandle film, WorldHandle world, double time, out Error error);

    [LibraryImport(Library)]
    internal static partial Picture mote_film_draw(
        FilmHandle film, DrawListHandle list, float x, float y, out Error error);
}
