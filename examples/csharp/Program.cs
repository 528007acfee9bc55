// Plays a compiled effect wherever the mouse clicks, and draws it as a sprite batch does: one
// texture, and triangles with a colour at each corner.
//
// usage: Sparks EFFECT.motefx [--demo FRAMES PICTURE.bmp]
using System.Numerics;
using Mote;

const int Width = 800, Height = 600;
var demoFrames = args is [_, "--demo", var frames, _] ? int.Parse(frames) : 0;

using var effect = Effect.Load(args[0]);
using var world = new World();
using var list = new DrawList();
using var window = new Window("mote: click", Width, Height);
world.Add(new ColliderOptions(
    ColliderShape.Line, new(Width / 2, Height - 40), new(Width, 0), Restitution: 0.4f));

var finished = 0;
for (var frame = 1; window.Poll(out var click); frame++)
{
    if (demoFrames > 0) click = frame % 40 == 1 ? new Vector2(150 + 3 * frame, 300) : null;
    if (click is { } position) world.Play(effect, position);

    world.Update(demoFrames > 0 ? 1 / 60.0 : window.SecondsSinceLastFrame());
    foreach (var raised in world.Events) finished += raised.Kind == EventKind.Finished ? 1 : 0;

    list.Collect(world, new DrawOptions { Mesh = true, View = new Rect(0, 0, Width, Height) });
    window.Draw(list);
    if (frame == demoFrames)
    {
        window.SavePicture(args[3]);
        Console.WriteLine($"{finished} finished");
        break;
    }
    window.Present();
}
