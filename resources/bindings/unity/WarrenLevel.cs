// Builds a Warren level from the studio's own prefabs. Add Warren.cs to the project, and the library to Assets/Plugins.
// Each `asset` is a path under a Resources folder. Keep this object at the origin, with no rotation or scale.
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Warren;

public sealed class WarrenLevel : MonoBehaviour
{
    [Tooltip("The game pack, renamed to end in .bytes")] public TextAsset pack;
    public string recipe, size, difficulty, seed = "1";
    public Transform[] players = new Transform[0];

    public Director Director { get; private set; }
    public Vector3 StartPosition { get; private set; }

    Project project;
    Placed[] spawns;
    readonly Dictionary<GameObject, int> spawnIndexByInstance = new Dictionary<GameObject, int>();

    void Awake()
    {
        project = new Project(pack.bytes);
        using (Level level = project.Generate(new Settings {
            Recipe = recipe, Size = size, Difficulty = difficulty, SeedText = seed, Players = Mathf.Clamp(players.Length, 1, 4) }))
        {
            foreach (Kind kind in new[] { Kind.Rooms, Kind.Doors, Kind.Caps, Kind.Props })
                foreach (Placed placed in level.Read(kind))
                    CreateInstance(placed);
            spawns = level.Read(Kind.Spawns);
            StartPosition = ToVector3(level.Describe().Start.OtherHanded());
            Director = level.Direct();
        }
        foreach (Transform player in players)
            player.position = StartPosition;
        // A character controller would otherwise continue from its previous position.
        Physics.SyncTransforms();
    }

    void Update()
    {
        if (Director == null || players.Length == 0)
            return;
        Point[] feet = players.Take(4).Select(player => new Point(player.position.x, player.position.y, player.position.z).OtherHanded()).ToArray();
        foreach (SpawnEvent spawnEvent in Director.Update(Time.deltaTime, feet))
        {
            for (int index = 0; spawnEvent.Appears && index < spawnEvent.Count; ++index)
                if (CreateInstance(spawns[spawnEvent.Spawn]) is GameObject instance)
                    spawnIndexByInstance[instance] = spawnEvent.Spawn;
            if (!spawnEvent.Appears)
                foreach (GameObject instance in spawnIndexByInstance.Keys.Where(key => spawnIndexByInstance[key] == spawnEvent.Spawn).ToArray())
                    DestroyInstance(instance);
        }
    }

    /// <summary>Call it when an enemy dies or an item is picked up.</summary>
    public void Remove(GameObject instance)
    {
        Director.Remove(spawnIndexByInstance[instance]);
        DestroyInstance(instance);
    }

    void OnDestroy() { project?.Dispose(); }

    void DestroyInstance(GameObject instance)
    {
        spawnIndexByInstance.Remove(instance);
        Destroy(instance);
    }

    GameObject CreateInstance(Placed placed)
    {
        if (placed.Asset == 0)
            return null;
        var prefab = Resources.Load<GameObject>(project.Texts[placed.Asset]);
        if (prefab == null)
        {
            Debug.LogError("No Resources folder has the prefab " + project.Texts[placed.Asset], this);
            return null;
        }
        Placed converted = placed.ForUnity();
        GameObject instance = Instantiate(prefab, ToVector3(converted.Position), new Quaternion(converted.Rotation.X, converted.Rotation.Y, converted.Rotation.Z, converted.Rotation.W), transform);
        instance.transform.localScale = Vector3.Scale(prefab.transform.localScale, ToVector3(converted.Scale));
        return instance;
    }

    static Vector3 ToVector3(Point point) { return new Vector3(point.X, point.Y, point.Z); }
}
