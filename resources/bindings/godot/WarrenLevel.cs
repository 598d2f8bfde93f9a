// Builds a Warren level from the studio's own scenes, in Godot 4 with .NET. Add Warren.cs to the project, and the
// library where the program finds it. Each `asset` is a scene's path, such as res://rooms/hall.tscn.
// Godot's space is Warren's, so nothing is converted.
using System.Collections.Generic;
using System.Linq;
using Godot;
using Warren;

public partial class WarrenLevel : Node3D
{
    [Export(PropertyHint.File, "*.warrenpack")] public string Pack { get; set; } = "";
    [Export] public string Recipe { get; set; } = "";
    [Export] public string Size { get; set; } = "";
    [Export] public string Difficulty { get; set; } = "";
    [Export] public string Seed { get; set; } = "1";
    [Export] public string PlayerGroup { get; set; } = "players";

    public Director Director { get; private set; }

    Project project;
    Placed[] spawns;
    readonly Dictionary<Node3D, int> spawnIndexByInstance = new Dictionary<Node3D, int>();

    Node3D[] GetPlayers() { return GetTree().GetNodesInGroup(PlayerGroup).OfType<Node3D>().Take(4).ToArray(); }

    public override void _Ready()
    {
        project = new Project(Godot.FileAccess.GetFileAsBytes(Pack));
        using (Level level = project.Generate(new Settings {
            Recipe = Recipe, Size = Size, Difficulty = Difficulty, SeedText = Seed, Players = Mathf.Max(GetPlayers().Length, 1) }))
        {
            foreach (Kind kind in new[] { Kind.Rooms, Kind.Doors, Kind.Caps, Kind.Props })
                foreach (Placed placed in level.Read(kind))
                    CreateInstance(placed);
            spawns = level.Read(Kind.Spawns);
            Director = level.Direct();
            foreach (Node3D player in GetPlayers())
                player.GlobalPosition = ToGlobal(ToVector3(level.Describe().Start));
        }
    }

    public override void _PhysicsProcess(double delta)
    {
        Point[] feet = GetPlayers().Select(player => ToLocal(player.GlobalPosition)).Select(position => new Point(position.X, position.Y, position.Z)).ToArray();
        if (Director == null || feet.Length == 0)
            return;
        foreach (SpawnEvent spawnEvent in Director.Update(delta, feet))
        {
            for (int index = 0; spawnEvent.Appears && index < spawnEvent.Count; ++index)
                if (CreateInstance(spawns[spawnEvent.Spawn]) is Node3D instance)
                    spawnIndexByInstance[instance] = spawnEvent.Spawn;
            if (!spawnEvent.Appears)
                foreach (Node3D instance in spawnIndexByInstance.Keys.Where(key => spawnIndexByInstance[key] == spawnEvent.Spawn).ToArray())
                    DestroyInstance(instance);
        }
    }

    /// <summary>Call it when an enemy dies or an item is picked up.</summary>
    public void Remove(Node3D instance)
    {
        Director.Remove(spawnIndexByInstance[instance]);
        DestroyInstance(instance);
    }

    public override void _Notification(int what)
    {
        if (what == NotificationPredelete)
            project?.Dispose();
    }

    void DestroyInstance(Node3D instance)
    {
        spawnIndexByInstance.Remove(instance);
        instance.QueueFree();
    }

    Node3D CreateInstance(Placed placed)
    {
        Node3D instance = placed.Asset == 0 ? null : GD.Load<PackedScene>(project.Texts[placed.Asset])?.Instantiate<Node3D>();
        if (instance == null)
            return null;
        var rotation = new Basis(new Quaternion(placed.Rotation.X, placed.Rotation.Y, placed.Rotation.Z, placed.Rotation.W));
        instance.Transform = new Transform3D(rotation * Basis.FromScale(ToVector3(placed.Scale)), ToVector3(placed.Position));
        AddChild(instance);
        return instance;
    }

    static Vector3 ToVector3(Point point) { return new Vector3(point.X, point.Y, point.Z); }
}
