// The measurement of frame.cpp, from C#.
using System.Diagnostics;
using Mote;

using var world = new World();
using var list = new DrawList();
world.Play(Effect.Load(args[0]));
world.AdvanceTo(4);
var (best, quads) = (1e9, 0);
for (var run = 0; run < 300; run++)
{
    var start = Stopwatch.GetTimestamp();
    for (var frame = 0; frame < 60; frame++)
    {
        world.Update(1.0 / 60);
        list.Collect(world);
        quads = list.Quads.Length;
    }
    best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalMicroseconds / 60);
}
Console.WriteLine(FormattableString.Invariant($"{best:F2} {quads}"));
