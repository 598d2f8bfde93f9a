// Usage: BindingTest every_rule.warren [--time]
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Warren;

static class BindingTest
{
    static void Expect(bool condition, string description) { if (!condition) throw new Exception("Failed: " + description); }

    static Status CaptureStatus(Action action)
    {
        try { action(); } catch (WarrenException error) { Expect(error.Message.Length > 10, "the error has a message"); return error.Status; }
        return Status.Ok;
    }

    /// <summary>Scales, rotates and translates a point with the formula that Unity and Godot share.</summary>
    static Point TransformPoint(Placed placed, Point local)
    {
        Rotation rotation = placed.Rotation;
        float x = local.X * placed.Scale.X, y = local.Y * placed.Scale.Y, z = local.Z * placed.Scale.Z;
        float tx = 2 * (rotation.Y * z - rotation.Z * y), ty = 2 * (rotation.Z * x - rotation.X * z), tz = 2 * (rotation.X * y - rotation.Y * x);
        return new Point(placed.Position.X + x + rotation.W * tx + rotation.Y * tz - rotation.Z * ty, placed.Position.Y + y + rotation.W * ty + rotation.Z * tx - rotation.X * tz,
                         placed.Position.Z + z + rotation.W * tz + rotation.X * ty - rotation.Y * tx);
    }

    static void CheckObjects(Project project, Level level)
    {
        Placed[] rooms = level.Read(Kind.Rooms), doors = level.Read(Kind.Doors), props = level.Read(Kind.Props);
        Expect(rooms.Length == 40 && rooms.All(room => project.Texts[room.Asset] == "Rooms/" + project.Texts[room.Name]), "rooms name their assets");
        Expect(doors.Any(door => project.Texts[door.Asset] == "Doors/große") && doors.All(door => door.Width == 2 && door.Height == 4), "doors");
        Expect(level.Read(Kind.Keys).Select(key => key.Name).OrderBy(name => name).SequenceEqual(doors.Where(door => door.Tag != 0).Select(door => door.Tag).OrderBy(name => name)), "keys match locks");
        Expect(rooms.Any(room => room.Scale.X < 0), "some room is mirrored");
        var localPoint = new Point(0.4f, 0.9f, 1.3f);
        foreach (Placed room in rooms)
            Expect(level.RoomAt(TransformPoint(room, localPoint)) == room.Room, "a transformed local point is inside its room");
        // Unity mirrors a mesh as it imports it, so a mirrored vertex under the converted transform must be the mirrored point.
        foreach (Placed placed in rooms.Concat(doors).Concat(props))
        {
            Point expected = TransformPoint(placed, localPoint), actual = TransformPoint(placed.ForUnity(), new Point(-localPoint.X, localPoint.Y, localPoint.Z));
            Expect(Math.Abs(actual.X + expected.X) + Math.Abs(actual.Y - expected.Y) + Math.Abs(actual.Z - expected.Z) < 1e-3, "Unity's space");
        }
        Expect(level.RoomsNear(doors[0].Room, 1).Contains(doors[0].ToRoom), "neighbours");
    }

    static void CheckDirector(Level level)
    {
        Point start = level.Describe().Start;
        Director host = level.Direct(), client = level.Direct();
        host.SetSightTest((eye, target) => { throw new FormatException(); });
        try { host.Update(1, start); Expect(false, "the sight test's exception"); }
        catch (InvalidOperationException error) { Expect(error.InnerException is FormatException, "the inner exception"); }
        host.SetSightTest((eye, target) => eye.X == start.X && eye.Y > start.Y);
        host.Update(1, start);
        Expect(host.Describe().LiveEnemies == 0, "no enemy spawns in line of sight");
        host.SetSightTest(null);
        SpawnEvent first = host.Update(1, start, start).First();
        host.Wake(first.Spawn);
        client.Restore(host.Save());
        Expect(first.Appears && client.Live()[first.Spawn] == first.Count && level.Read(Kind.Spawns)[first.Spawn].IsEnemy, "a restored client");
        Expect(CaptureStatus(() => client.Restore(new byte[3])) == Status.BadInput, "corrupt state");
    }

    static void CheckTilesAndTerrain()
    {
        var dungeons = new Project(File.ReadAllBytes("dungeons.warrenpack"));
        Level mine = dungeons.Generate(new Settings { Recipe = "mine" });
        string tiles = mine.Tiles();
        Expect(mine.DescribeLand().Floors == 2 && tiles[tiles.IndexOf('<') + 80 * 64] == '>' && mine.Heights().Length == 0, "tiles");
        var terrain = new Project(File.ReadAllBytes("terrain.warrenpack"));
        Level ground = terrain.Generate(new Settings { Recipe = "highlands" }), chunk = ground.GroundChunk(1, 0, 64);
        Expect(chunk.Heights().Take(65).SequenceEqual(ground.Heights().Skip(64).Take(65)), "a chunk's heights");
        Expect(chunk.DescribeLand().Origin.X == 128 && chunk.DescribeLand().IsEndless && terrain.Texts[chunk.Bands()[0].Name] == "deep", "a chunk's origin and bands");
        Point first = chunk.Read(Kind.Scatter)[0].Position;
        Expect(Math.Abs(chunk.GroundAt(first.X, first.Z) - first.Y) < 1e-3, "scatter is on the terrain surface");
    }

    static void MeasureGenerationTime(Project project)
    {
        var settings = new Settings { Rooms = 100 };
        var times = new double[5000];
        for (int seed = 0; seed < times.Length; ++seed)
        {
            settings.Seed = (ulong)seed;
            long start = Stopwatch.GetTimestamp();
            project.Generate(settings).Dispose();
            times[seed] = (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
        }
        Array.Sort(times);
        Console.WriteLine(times[times.Length / 2].ToString(System.Globalization.CultureInfo.InvariantCulture));
    }

    static void Main(string[] arguments)
    {
        var project = new Project(File.ReadAllBytes(arguments[0]));
        if (arguments.Length > 1) { MeasureGenerationTime(project); return; }
        Level level = project.Generate(new Settings { Recipe = "maze", Difficulty = "hard", Players = 2, Loadout = new[] { "bow" }, Seed = ulong.MaxValue });
        Expect(level.Describe().Seed == ulong.MaxValue, "a 64-bit seed");
        CheckObjects(project, level);
        CheckDirector(level);
        CheckTilesAndTerrain();
        Parallel.For(0, 200, seed => Expect(project.Generate(new Settings { Seed = (ulong)seed }).Describe().Seed == (ulong)seed, "threads"));
        Endless endless = project.StartEndless(new Settings { Recipe = "tunnel" });
        Expect(!endless.Update(endless.Start) && endless.Update(new Point(5000, 0, 0)) && endless.Level().Read(Kind.Rooms).Length > 200, "an endless level");
        GC.Collect();
        Expect(CaptureStatus(() => project.Generate(new Settings { Recipe = "größe" })) == Status.BadInput, "an unknown recipe");
        Expect(CaptureStatus(() => project.Generate(new Settings { StepBudget = 1 })) == Status.NoLevel, "the step budget");
        Expect(CaptureStatus(() => new Project(new byte[] { 1 })) == Status.BadInput, "an invalid pack");
        level.Dispose();
        Expect(CaptureStatus(() => level.Describe()) == Status.BadHandle, "a released level");
        project.Dispose();
        level.Dispose();
        GC.WaitForPendingFinalizers();
    }
}
