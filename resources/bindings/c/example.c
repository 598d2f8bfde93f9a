/* Builds a level, and moves a player to each spawn point. Usage: example PACK SEED */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <warren/warren.h>

static warren_error error;

static void requireOk(warren_status status) {
    if (status != WARREN_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static warren_project loadProject(warren_context* context, FILE* file) {
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    void* bytes = malloc(size + 1);
    warren_project project;
    fseek(file, 0, SEEK_SET);
    requireOk(warren_load(context, bytes, fread(bytes, 1, size, file), &project, &error));
    free(bytes);
    fclose(file);
    return project;
}

int main(int argc, char** argv) {
    FILE* file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("Usage: example PACK SEED. PACK must be a readable game pack.\n", stderr);
        return 2;
    }
    warren_context* context = warren_create();
    const warren_project project = loadProject(context, file);

    warren_settings settings;
    warren_default_settings(&settings);
    settings.seed_text = argv[2];
    warren_level level;
    warren_level_info info;
    requireOk(warren_generate(context, project, &settings, &level, &error));
    requireOk(warren_describe_level(context, level, &info, &error));
    printf("hash %016" PRIx64 "\n", info.hash);

    uint32_t count;
    requireOk(warren_read(context, level, WARREN_SPAWNS, NULL, 0, &count, &error));
    warren_object* spawns = malloc(count * sizeof *spawns);
    requireOk(warren_read(context, level, WARREN_SPAWNS, spawns, count, &count, &error));

    warren_director director;
    warren_director_info state;
    requireOk(warren_direct(context, level, &director, &error));
    for (uint32_t spawn = 0; spawn < count; ++spawn) {
        const warren_event* events;
        uint32_t eventCount;
        requireOk(warren_update(context, director, 1, spawns[spawn].position, 1, &events, &eventCount, &error));
        /* A game would instantiate each spawn, and report it only when it is killed or picked up. */
        for (uint32_t index = 0; index < eventCount; ++index)
            if (events[index].appears)
                requireOk(warren_remove(context, director, events[index].spawn, events[index].count, &error));
    }
    requireOk(warren_describe_director(context, director, &state, &error));
    printf("%" PRIu32 " spawns, %" PRId64 " kills\n", count, state.kills);

    free(spawns);
    warren_destroy(context);
    return 0;
}
