// Builds a level, and moves a player to each spawn point. Usage: Example PACK SEED
using System;
using System.IO;
using Warren;

static class Example
{
    static void Main(string[] arguments)
    {
        using (var project = new Project(File.ReadAllBytes(arguments[0])))
        {
            Level level = project.Generate(new Settings { SeedText = arguments[1] });
            Console.WriteLine("hash {0:x16}", level.Describe().Hash);

            Placed[] spawns = level.Read(Kind.Spawns);
            Director director = level.Direct();
            foreach (Placed spawn in spawns)
                // A game would instantiate each spawn, and report it only when it is killed or picked up.
                foreach (SpawnEvent spawnEvent in director.Update(1, spawn.Position))
                    if (spawnEvent.Appears)
                        director.Remove(spawnEvent.Spawn, spawnEvent.Count);
            Console.WriteLine("{0} spawns, {1} kills", spawns.Length, director.Describe().Kills);
        }
    }
}
