#pragma once

#include "core/base/value_types.h"

// Field documentation, units and ranges are in director_settings_descriptor.cpp.
namespace warren {

enum class GameMode { Cleanup, Survival };

/// Game mode and spawn director parameters of a recipe.
struct DirectorSettings : Record {
    GameMode mode = GameMode::Cleanup;
    double itemSpawnDistance = 20;
    double enemySpawnDistance = 36;
    double enemyMinDistance = 3;
    bool requireOutOfSight = true;
    PerDifficulty<double> batchInterval = 0.25;
    int batchSize = 16;
    PerDifficulty<int> maxLiveEnemies = 0;
    PerDifficulty<int> killTarget = 300;
    PerDifficulty<double> respawnDelay = 20.0;
    bool operator==(const DirectorSettings&) const = default;
};

/// Assumptions of the analysis about the game and its players.
struct GameEstimates : Record {
    NameMap<double> balanceTargets;
    double balanceTolerance = 0.1;

    double accuracy = 0.85;
    double accuracySpread = 0.1;
    double itemFindRate = 0.95;
    double playerSpeed = 4;
    double playerHealth = 100;

    double roomCreationMs = 3;
    double propCreationMs = 0.05;
    double enemyCreationMs = 1;
    double itemCreationMs = 3;

    int roomTriangles = 2000;
    int propTriangles = 200;
    int enemyTriangles = 5000;
    int itemTriangles = 500;
    int liveEntityBudget = 300;
    int triangleBudget = 2'000'000;
    int targetCombinationCount = 27;
    bool operator==(const GameEstimates&) const = default;
};

} // namespace warren
