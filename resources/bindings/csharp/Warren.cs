// Warren's level generator and spawn director, for Unity, Godot and any converted .NET or Mono program.
// It needs warren.dll or libwarren.so beside it, and no unsafe code. See docs/library.md.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Warren
{
    public enum Status { Ok, BadArgument, BadHandle, BadInput, NoLevel, TooSmall, Busy, NoMemory, Internal }
    public enum Kind { Rooms, Doors, Caps, Keys, Props, Spawns, Scatter }

    public sealed class WarrenException : Exception
    {
        public readonly Status Status;
        public WarrenException(Status status, string message) : base(message) { Status = status; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public float X, Y, Z;
        public Point(float x, float y, float z) { X = x; Y = y; Z = z; }

        /// <summary>Converts between Warren's right-handed space and Unity's, in either direction. Like Unity's glTF importers, it negates x.</summary>
        public Point OtherHanded() { return new Point(-X, Y, Z); }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Rotation
    {
        public float X, Y, Z, W;
        public Rotation OtherHanded() { return new Rotation { X = X, Y = -Y, Z = -Z, W = W }; }
    }

    /// <summary>A room, door, cap, key, prop, spawn or scatter instance. Name, Asset, Tag and Piece are indexes into Project.Texts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Placed
    {
        public int Name, Asset, Tag, Piece, Room, ToRoom, Uid, Count, Flags;
        public Point Position;
        public Rotation Rotation;
        public Point Scale;
        public float Width, Height;

        public bool IsOneWay { get { return (Flags & 1) != 0; } }
        public bool IsEnemy { get { return (Flags & 2) != 0; } }

        /// <summary>Returns this object in Unity's left-handed space.</summary>
        public Placed ForUnity()
        {
            Placed converted = this;
            converted.Position = Position.OtherHanded();
            converted.Rotation = Rotation.OtherHanded();
            return converted;
        }
    }

    /// <summary>Null or 0 selects the project's default.</summary>
    public sealed class Settings
    {
        public string Recipe, Size, Difficulty, SavedLevel, SeedText;
        public string[] Loadout;
        public int Rooms, Players = 1;
        public ulong Seed;
        public long StepBudget;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct LevelInfo { public ulong Hash, Seed; public int StartRoom, GoalRoom; public Point Start, Goal; }

    /// <summary>A level may have tiles, a terrain, both or neither. A sample is at Origin + (x, its height, z) * Scale.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LandInfo
    {
        public int TilesX, Floors, TilesZ;
        public Point TileSize;
        public int SamplesX, SamplesZ;
        public Point Origin, Scale;
        public float Water;
        int flags;
        public bool HasHexagons { get { return (flags & 1) != 0; } }
        public bool IsEndless { get { return (flags & 2) != 0; } }
        public bool IsOutdoors { get { return (flags & 4) != 0; } }
    }

    /// <summary>Name is an index into Project.Texts, and Colour is 0xRRGGBB.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Band { public int Name; public uint Colour; public float UpTo; }

    [StructLayout(LayoutKind.Sequential)]
    public struct SpawnEvent
    {
        public ulong Seed;
        int appears;
        public int Spawn, Count, Wave;
        /// <summary>If false, all live instances of the spawn despawn until the players return.</summary>
        public bool Appears { get { return appears != 0; } }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct DirectorInfo
    {
        public long Kills, LiveEnemies, LiveItems;
        public int RoomsVisited;
        int objectiveMet;
        public bool ObjectiveMet { get { return objectiveMet != 0; } }
    }

    /// <summary>A loaded game pack. Threads may share it. Disposing of it frees its levels and directors too.</summary>
    public sealed class Project : IDisposable
    {
        public static int GeneratorVersion { get { return Native.warren_generator_version(); } }
        public readonly ulong Hash;
        public readonly string[] Texts;
        internal readonly Context Context;
        readonly uint handle;

        public Project(byte[] pack)
        {
            if (Native.warren_api_version() != 1)
                throw new WarrenException(Status.BadArgument, "The Warren library and Warren.cs are of different versions.");
            Context = Native.warren_create();
            Native.Check(Native.warren_load(Context, pack, (UIntPtr)pack.Length, out handle, Native.Error));
            Native.ProjectInfo info = Describe();
            Hash = info.Hash;
            Texts = new string[info.TextCount];
            for (int index = 0; index < Texts.Length; ++index)
                Texts[index] = Marshal.PtrToStringUTF8(Marshal.ReadIntPtr(info.Texts, index * IntPtr.Size));
            GC.KeepAlive(this);
        }

        /// <summary>A GLB file with a node for each room and piece; empty if the pack has none.</summary>
        public byte[] Meshes()
        {
            Native.ProjectInfo info = Describe();
            var bytes = new byte[info.MeshBytes];
            if (bytes.Length > 0)
                Marshal.Copy(info.Meshes, bytes, 0, bytes.Length);
            GC.KeepAlive(this);
            return bytes;
        }

        public Level Generate(Settings settings)
        {
            Native.Settings nativeSettings = ToNativeSettings(settings);
            Native.Check(Native.warren_generate(Context, handle, ref nativeSettings, out uint level, Native.Error));
            return new Level(Context, level);
        }

        public Endless StartEndless(Settings settings)
        {
            Native.Settings nativeSettings = ToNativeSettings(settings);
            Native.Check(Native.warren_start_endless(Context, handle, ref nativeSettings, out uint endless, out Point start, Native.Error));
            return new Endless(Context, endless, start);
        }

        static Native.Settings ToNativeSettings(Settings settings)
        {
            return new Native.Settings {
                StructSize = (uint)Marshal.SizeOf<Native.Settings>(), Players = settings.Players, Seed = settings.Seed,
                StepBudget = settings.StepBudget, Recipe = settings.Recipe, Size = settings.Size, Difficulty = settings.Difficulty,
                Loadout = settings.Loadout == null ? null : string.Join(",", settings.Loadout),
                SavedLevel = settings.SavedLevel, SeedText = settings.SeedText, Rooms = settings.Rooms };
        }

        public void Dispose() { Context.Dispose(); }

        Native.ProjectInfo Describe()
        {
            Native.Check(Native.warren_describe_project(Context, handle, out Native.ProjectInfo info, Native.Error));
            return info;
        }
    }

    public abstract class Handle : IDisposable
    {
        internal readonly Context Context;
        internal readonly uint Id;
        internal Handle(Context context, uint id) { Context = context; Id = id; }
        ~Handle() { Dispose(); }

        public void Dispose()
        {
            GC.SuppressFinalize(this);
            try { Native.warren_release(Context, Id, null); }
            catch (ObjectDisposedException) { /* Disposing of the project already released this handle. */ }
        }

        internal void Check(Status status) { GC.KeepAlive(this); Native.Check(status); }

        internal delegate Status Fill<T>(T[] buffer, uint capacity, out uint count);

        internal T[] ReadAll<T>(Fill<T> fill)
        {
            Check(fill(null, 0, out uint count));
            var items = new T[count];
            if (count > 0)
                Check(fill(items, count, out count));
            return items;
        }
    }

    public sealed class Level : Handle
    {
        internal Level(Context context, uint id) : base(context, id) { }

        public LevelInfo Describe() { Check(Native.warren_describe_level(Context, Id, out LevelInfo info, Native.Error)); return info; }

        public Placed[] Read(Kind kind)
        {
            return ReadAll((Placed[] buffer, uint capacity, out uint count) => Native.warren_read(Context, Id, kind, buffer, capacity, out count, Native.Error));
        }

        /// <summary>Returns -1 if point is in no room.</summary>
        public int RoomAt(Point point) { Check(Native.warren_room_at(Context, Id, point.X, point.Y, point.Z, out int room, Native.Error)); return room; }

        public int[] RoomsNear(int room, int doors)
        {
            return ReadAll((int[] buffer, uint capacity, out uint count) => Native.warren_rooms_near(Context, Id, room, doors, buffer, capacity, out count, Native.Error));
        }

        public LandInfo DescribeLand() { Check(Native.warren_describe_land(Context, Id, out LandInfo info, Native.Error)); return info; }
        /// <summary>One character per tile, ordered by floor, then z, then x.</summary>
        public string Tiles() { return Encoding.ASCII.GetString(ReadAll((byte[] buffer, uint capacity, out uint count) => Native.warren_read_tiles(Context, Id, buffer, capacity, out count, Native.Error))); }
        /// <summary>Heights from 0 to 1, ordered by z, then x.</summary>
        public float[] Heights() { return ReadAll((float[] buffer, uint capacity, out uint count) => Native.warren_read_heights(Context, Id, buffer, capacity, out count, Native.Error)); }
        public Band[] Bands() { return ReadAll((Band[] buffer, uint capacity, out uint count) => Native.warren_read_bands(Context, Id, buffer, capacity, out count, Native.Error)); }
        public float GroundAt(float x, float z) { Check(Native.warren_ground_at(Context, Id, x, z, out float y, Native.Error)); return y; }
        /// <summary>A chunk of endless terrain with side + 1 samples per axis, starting at sample (x * side, z * side).</summary>
        public Level GroundChunk(int x, int z, int side) { Check(Native.warren_ground_chunk(Context, Id, x, z, side, out uint chunk, Native.Error)); return new Level(Context, chunk); }

        public Director Direct() { Check(Native.warren_direct(Context, Id, out uint director, Native.Error)); return new Director(Context, director); }
    }

    public sealed class Endless : Handle
    {
        public readonly Point Start;
        internal Endless(Context context, uint id, Point start) : base(context, id) { Start = start; }

        /// <summary>Loads or unloads at most one region, and returns whether it did.</summary>
        public bool Update(params Point[] feet) { Check(Native.warren_update_endless(Context, Id, feet, feet.Length, out int changed, Native.Error)); return changed != 0; }

        /// <summary>A copy of all loaded regions. Match its rooms with an earlier copy's by Uid.</summary>
        public Level Level() { Check(Native.warren_endless_level(Context, Id, out uint level, Native.Error)); return new Level(Context, level); }
    }

    public sealed class Director : Handle
    {
        // One static callback serves every director, as ahead-of-time compilers such as IL2CPP need.
        sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
        static readonly Native.SightTest callback = InvokeSightTest;
        [ThreadStatic] static Director currentDirector;

        readonly List<SpawnEvent> events = new List<SpawnEvent>();
        Func<Point, Point, bool> sightTest;
        Exception sightTestException;

        internal Director(Context context, uint id) : base(context, id) { }

        /// <summary>feet has the positions of one to four players, in Warren's space. The list is reused by the next update.</summary>
        public List<SpawnEvent> Update(double seconds, params Point[] feet)
        {
            Director previousDirector = currentDirector;
            currentDirector = this;
            Status status = Native.warren_update(Context, Id, seconds, feet, feet.Length, out IntPtr firstEvent, out uint count, Native.Error);
            currentDirector = previousDirector;
            Check(status);
            events.Clear();
            for (int index = 0; index < count; ++index)
                events.Add(Marshal.PtrToStructure<SpawnEvent>(firstEvent + index * Marshal.SizeOf<SpawnEvent>()));
            Exception exception = sightTestException;
            sightTestException = null;
            if (exception != null)
                throw new InvalidOperationException("The sight test failed.", exception);
            return events;
        }

        /// <summary>Reports enemies killed or items picked up.</summary>
        public void Remove(int spawn, int count = 1) { Check(Native.warren_remove(Context, Id, spawn, count, Native.Error)); }
        public void Wake(int spawn) { Check(Native.warren_wake(Context, Id, spawn, Native.Error)); }
        public DirectorInfo Describe() { Check(Native.warren_describe_director(Context, Id, out DirectorInfo info, Native.Error)); return info; }
        public int[] Live() { return ReadAll((int[] buffer, uint capacity, out uint count) => Native.warren_read_live(Context, Id, buffer, capacity, out count, Native.Error)); }
        public byte[] Save() { return ReadAll((byte[] buffer, uint capacity, out uint count) => Native.warren_save(Context, Id, buffer, capacity, out count, Native.Error)); }
        public void Restore(byte[] saved) { Check(Native.warren_restore(Context, Id, saved, (UIntPtr)saved.Length, Native.Error)); }

        /// <summary>test(eye, target) returns whether target is visible from eye. Null restores the built-in test.</summary>
        public void SetSightTest(Func<Point, Point, bool> test)
        {
            sightTest = test;
            Check(Native.warren_set_sight_test(Context, Id, test == null ? null : callback, IntPtr.Zero, Native.Error));
        }

        [MonoPInvokeCallback(typeof(Native.SightTest))]
        static int InvokeSightTest(IntPtr user, ref Point eye, ref Point target)
        {
            try { return currentDirector.sightTest(eye, target) ? 1 : 0; }
            catch (Exception exception) { currentDirector.sightTestException = exception; return 1; }
        }
    }

    sealed class Context : SafeHandle
    {
        public Context() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid { get { return handle == IntPtr.Zero; } }
        protected override bool ReleaseHandle() { Native.warren_destroy(handle); return true; }
    }

    static class Native
    {
        const string Library = "warren";
        [ThreadStatic] static byte[] error;
        public static byte[] Error { get { return error ?? (error = new byte[512]); } }

        public static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new WarrenException(status, Encoding.UTF8.GetString(Error, 4, Array.IndexOf(Error, (byte)0, 4) - 4));
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ProjectInfo { public ulong Hash; public IntPtr Texts, Meshes; public uint TextCount, MeshBytes; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Settings
        {
            public uint StructSize;
            public int Players;
            public ulong Seed;
            public long StepBudget;
            [MarshalAs(UnmanagedType.LPUTF8Str)] public string Recipe, Size, Difficulty, Loadout, SavedLevel, SeedText;
            public int Rooms, Reserved;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate int SightTest(IntPtr user, ref Point eye, ref Point target);

        [DllImport(Library)] public static extern int warren_api_version();
        [DllImport(Library)] public static extern int warren_generator_version();
        [DllImport(Library)] public static extern Context warren_create();
        [DllImport(Library)] public static extern void warren_destroy(IntPtr context);
        [DllImport(Library)] public static extern Status warren_release(Context context, uint handle, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_load(Context context, byte[] bytes, UIntPtr size, out uint project, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_describe_project(Context context, uint project, out ProjectInfo info, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_generate(Context context, uint project, [In] ref Settings settings, out uint level, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_describe_level(Context context, uint level, out LevelInfo info, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_read(Context context, uint level, Kind kind, [Out] Placed[] objects, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_room_at(Context context, uint level, float x, float y, float z, out int room, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_rooms_near(Context context, uint level, int room, int doors, [Out] int[] rooms, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_describe_land(Context context, uint level, out LandInfo info, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_read_tiles(Context context, uint level, [Out] byte[] tiles, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_read_heights(Context context, uint level, [Out] float[] heights, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_read_bands(Context context, uint level, [Out] Band[] bands, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_ground_at(Context context, uint level, float x, float z, out float y, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_ground_chunk(Context context, uint level, int x, int z, int side, out uint chunk, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_start_endless(Context context, uint project, [In] ref Settings settings, out uint endless, out Point start, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_update_endless(Context context, uint endless, Point[] feet, int players, out int changed, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_endless_level(Context context, uint endless, out uint level, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_direct(Context context, uint level, out uint director, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_update(Context context, uint director, double seconds, Point[] feet, int players, out IntPtr events, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_remove(Context context, uint director, int spawn, int count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_wake(Context context, uint director, int spawn, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_set_sight_test(Context context, uint director, SightTest test, IntPtr user, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_describe_director(Context context, uint director, out DirectorInfo info, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_read_live(Context context, uint director, [Out] int[] live, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_save(Context context, uint director, [Out] byte[] bytes, uint capacity, out uint count, [Out] byte[] error);
        [DllImport(Library)] public static extern Status warren_restore(Context context, uint director, byte[] bytes, UIntPtr size, [Out] byte[] error);
    }
}
