/* Warren's level generator and spawn director, for games. See docs/library.md.
 *
 * Every object belongs to a context, and is identified by a handle that is never 0 and is never reused.
 * Any thread may call any function except warren_destroy at any time; a director or an endless level allows one call at
 * a time. Text is UTF-8. Space is right-handed, with Y up, in metres. `error` may always be NULL. */
#ifndef WARREN_WARREN_H
#define WARREN_WARREN_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WARREN_EXPORTING)
#define WARREN_API __declspec(dllexport)
#elif defined(_WIN32)
#define WARREN_API
#else
#define WARREN_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming, performance-enum-size): this is C. */

/* Incremented when a function or a struct changes. */
#define WARREN_API_VERSION 1

typedef struct warren_context warren_context;
typedef uint32_t warren_project;
typedef uint32_t warren_level;
typedef uint32_t warren_director;
typedef uint32_t warren_endless;

typedef enum warren_status {
    WARREN_OK = 0,
    WARREN_BAD_ARGUMENT = 1, /* A NULL pointer, or settings not initialised by warren_default_settings. */
    WARREN_BAD_HANDLE = 2,   /* Released, never allocated, or of another type. */
    WARREN_BAD_INPUT = 3,    /* Corrupt data, or a name or number that is invalid for the project. */
    WARREN_NO_LEVEL = 4,     /* The rules are infeasible, or this seed exceeded the step budget. */
    WARREN_TOO_SMALL = 5,    /* The buffer is too small; `count` receives the required capacity. */
    WARREN_BUSY = 6,         /* The director or endless level is in use by another call. */
    WARREN_NO_MEMORY = 7,
    WARREN_INTERNAL = 8
} warren_status;

typedef struct warren_error {
    int32_t status;
    char message[508];
} warren_error;

/* Players get the same level from a seed if they have the same generator version and the same content hash. */
WARREN_API int32_t warren_api_version(void);
WARREN_API int32_t warren_generator_version(void);

/* Returns NULL if out of memory. Destroying a context releases all its handles. */
WARREN_API warren_context* warren_create(void);
WARREN_API void warren_destroy(warren_context* context);
/* Accepts any type of handle, in any order: a level outlives its project, and a director its level. */
WARREN_API warren_status warren_release(warren_context* context, uint32_t handle, warren_error* error);

/* ---- Projects ---- */

/* The pointers are valid until the project is released. */
typedef struct warren_project_info {
    uint64_t hash;
    /* String table of all object names and assets. Entry 0 is the empty string. */
    const char* const* texts;
    /* A GLB file with a node for each room and piece, or NULL. */
    const void* meshes;
    uint32_t text_count;
    uint32_t mesh_bytes;
} warren_project_info;

/* Takes a game pack or the text of a .warren file, and keeps its own copy. */
WARREN_API warren_status warren_load(warren_context* context, const void* bytes, size_t size, warren_project* project,
                                     warren_error* error);
WARREN_API warren_status warren_describe_project(warren_context* context, warren_project project,
                                                 warren_project_info* info, warren_error* error);

/* ---- Levels ---- */

/* NULL or 0 selects the project's default. */
typedef struct warren_settings {
    uint32_t struct_size;
    int32_t players;
    uint64_t seed;
    /* Maximum number of search steps, which bounds the generation time. */
    int64_t step_budget;
    const char* recipe;
    const char* size;
    const char* difficulty;
    /* Comma-separated ids of the carried weapons; "" is none. */
    const char* loadout;
    const char* saved_level;
    /* Overrides `seed`: a decimal integer is parsed, and any other text is hashed. */
    const char* seed_text;
    int32_t rooms;
    int32_t reserved;
} warren_settings;

typedef enum warren_kind {
    WARREN_ROOMS = 0,
    WARREN_DOORS = 1,
    WARREN_CAPS = 2, /* Unconnected sockets, which must be sealed. */
    WARREN_KEYS = 3,
    WARREN_PROPS = 4,
    WARREN_SPAWNS = 5,
    WARREN_SCATTER = 6 /* Terrain scatter instances and the trees of an outdoor map. Their `room` is -1. */
} warren_kind;

enum { WARREN_ONE_WAY = 1, WARREN_ENEMY = 2 };

/* `name`, `asset`, `tag` and `piece` are indexes into the project's texts, where 0 is none. */
typedef struct warren_object {
    int32_t name;  /* The prefab, socket type, key, prop or entity. */
    int32_t asset; /* The engine's own prefab for it. */
    int32_t tag;   /* A room's theme, or a door's lock. */
    int32_t piece; /* The project's mesh for it; for a room, the graph node that it fills. */
    int32_t room;
    int32_t to_room; /* A door's second room; otherwise -1. */
    int32_t uid;     /* Of a socket, prop or spawn point in its prefab. A room's uid is stable in an endless level. */
    int32_t count;
    int32_t flags;
    /* Scale, rotate, then translate. Mirroring is a negative x scale. The +z of a door or cap points out of `room`. */
    float position[3];
    float rotation[4]; /* A quaternion: x, y, z, w. */
    float scale[3];
    float size[2]; /* The width and height of a door or cap; for scatter, its radius and 0. */
} warren_object;

typedef struct warren_level_info {
    uint64_t hash;
    uint64_t seed;
    int32_t start_room;
    int32_t goal_room;
    float start[3];
    float goal[3];
} warren_level_info;

WARREN_API void warren_default_settings(warren_settings* settings);
WARREN_API warren_status warren_generate(warren_context* context, warren_project project,
                                         const warren_settings* settings, warren_level* level, warren_error* error);
WARREN_API warren_status warren_describe_level(warren_context* context, warren_level level, warren_level_info* info,
                                               warren_error* error);

/* Functions that fill a buffer always set `count`. With a NULL buffer and capacity 0, they set only `count`. */
WARREN_API warren_status warren_read(warren_context* context, warren_level level, int32_t kind, warren_object* objects,
                                     uint32_t capacity, uint32_t* count, warren_error* error);
/* Sets `room` to -1 if the point is in no room. */
WARREN_API warren_status warren_room_at(warren_context* context, warren_level level, float x, float y, float z,
                                        int32_t* room, warren_error* error);
/* Lists `room` and the rooms at most `doors` doors from it, nearest first. */
WARREN_API warren_status warren_rooms_near(warren_context* context, warren_level level, int32_t room, int32_t doors,
                                           int32_t* rooms, uint32_t capacity, uint32_t* count, warren_error* error);

/* ---- Tile maps and terrain ---- */

enum { WARREN_HEXAGONS = 1, WARREN_ENDLESS_GROUND = 2, WARREN_OUTDOORS = 4 };

/* A level may have tiles, a terrain, both or neither. An absent part has a size of 0. */
typedef struct warren_land_info {
    int32_t tiles[3];   /* Along x, floors, and along z. */
    float tile_size[3]; /* Tile 0, 0 of floor 0 has its lowest corner at the origin. */
    int32_t samples[2]; /* Along x and z. */
    float origin[3];    /* A sample is at origin + (x, height, z) * scale. */
    float scale[3];     /* With hexagons, odd rows are offset by half a step along x. */
    float water;        /* A height, from 0 to 1. */
    int32_t flags;
} warren_land_info;

typedef struct warren_band {
    int32_t name;    /* An index into the project's texts. */
    uint32_t colour; /* 0xRRGGBB, in sRGB. */
    float up_to;
} warren_band;

WARREN_API warren_status warren_describe_land(warren_context* context, warren_level level, warren_land_info* info,
                                              warren_error* error);
/* Ordered by floor, then z, then x: . floor, + door, < stairs up to the > above, # rock, and the trees P, O, B and D.
 */
WARREN_API warren_status warren_read_tiles(warren_context* context, warren_level level, char* tiles, uint32_t capacity,
                                           uint32_t* count, warren_error* error);
/* Heights from 0 to 1, ordered by z, then x. */
WARREN_API warren_status warren_read_heights(warren_context* context, warren_level level, float* heights,
                                             uint32_t capacity, uint32_t* count, warren_error* error);
/* Ordered by increasing height. */
WARREN_API warren_status warren_read_bands(warren_context* context, warren_level level, warren_band* bands,
                                           uint32_t capacity, uint32_t* count, warren_error* error);
/* Sets `y` to the height of the terrain mesh. `x` and `z` are clamped to the terrain's bounds. */
WARREN_API warren_status warren_ground_at(warren_context* context, warren_level level, float x, float z, float* y,
                                          warren_error* error);
/* A chunk of the level's endless terrain, as a level with heights and scatter and no rooms. It has `side` + 1 samples
 * per axis, starting at sample (x * side, z * side), so it shares its edges with its neighbours. With hexagons, `side`
 * must be even. */
WARREN_API warren_status warren_ground_chunk(warren_context* context, warren_level level, int32_t x, int32_t z,
                                             int32_t side, warren_level* chunk, warren_error* error);

/* ---- Endless levels ---- */

/* Loads the regions around the start position, and writes its x, y and z to `start`. */
WARREN_API warren_status warren_start_endless(warren_context* context, warren_project project,
                                              const warren_settings* settings, warren_endless* endless, float* start,
                                              warren_error* error);
/* Loads or unloads at most one region, so call it every frame. `feet` is as for warren_update. */
WARREN_API warren_status warren_update_endless(warren_context* context, warren_endless endless, const float* feet,
                                               int32_t players, int32_t* changed, warren_error* error);
/* Copies all loaded regions into one level. Indexes differ between copies, so match rooms by uid. */
WARREN_API warren_status warren_endless_level(warren_context* context, warren_endless endless, warren_level* level,
                                              warren_error* error);

/* ---- The spawn director ---- */

typedef struct warren_event {
    uint64_t seed;   /* Unique per spawn point and wave. */
    int32_t appears; /* If 0, all live instances of the spawn despawn until the players return. */
    int32_t spawn;   /* Index into the level's spawns. */
    int32_t count;
    int32_t wave;
} warren_event;

typedef struct warren_director_info {
    int64_t kills;
    int64_t live_enemies;
    int64_t live_items;
    int32_t rooms_visited;
    int32_t objective_met;
} warren_director_info;

/* Returns nonzero if `target` is visible from `eye`. */
typedef int32_t (*warren_sight_test)(void* user, const float* eye, const float* target);

WARREN_API warren_status warren_direct(warren_context* context, warren_level level, warren_director* director,
                                       warren_error* error);
/* `feet` contains x, y and z for each of one to four players. The events are valid until the next update. */
WARREN_API warren_status warren_update(warren_context* context, warren_director director, double seconds,
                                       const float* feet, int32_t players, const warren_event** events, uint32_t* count,
                                       warren_error* error);
/* Reports enemies killed or items picked up. */
WARREN_API warren_status warren_remove(warren_context* context, warren_director director, int32_t spawn, int32_t count,
                                       warren_error* error);
/* Reports that a spawn's enemies have detected a player, and must not despawn. */
WARREN_API warren_status warren_wake(warren_context* context, warren_director director, int32_t spawn,
                                     warren_error* error);
/* A NULL `test` restores the built-in test. */
WARREN_API warren_status warren_set_sight_test(warren_context* context, warren_director director,
                                               warren_sight_test test, void* user, warren_error* error);
WARREN_API warren_status warren_describe_director(warren_context* context, warren_director director,
                                                  warren_director_info* info, warren_error* error);
/* The live count of each spawn, which a late-joining client must instantiate after warren_restore. */
WARREN_API warren_status warren_read_live(warren_context* context, warren_director director, int32_t* live,
                                          uint32_t capacity, uint32_t* count, warren_error* error);
WARREN_API warren_status warren_save(warren_context* context, warren_director director, char* bytes, uint32_t capacity,
                                     uint32_t* count, warren_error* error);
WARREN_API warren_status warren_restore(warren_context* context, warren_director director, const void* bytes,
                                        size_t size, warren_error* error);

/* NOLINTEND(modernize-use-using, readability-identifier-naming, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
