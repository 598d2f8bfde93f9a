#include "core/base/random.h"
#include "core/runtime/byte_io.h"
#include "core/runtime/director.h"

#include <algorithm>

// Saved state is a sequence of varints (7 bits per byte), followed by a hash of those bytes.
namespace warren {
namespace {

/// Independent of generatorVersion: saved state stays valid as long as its level generates identically.
constexpr int directorStateFormat = 1;

std::uint64_t getTimeBits(double time) {
    return std::bit_cast<std::uint64_t>(time);
}

/// Rejects negative, infinite and NaN times, whose bits exceed those of the largest double.
double readTime(ByteReader& reader) {
    return std::bit_cast<double>(reader.readVarint(getTimeBits(std::numeric_limits<double>::max())));
}

} // namespace

std::uint64_t Director::computeCompatibilityHash() const {
    std::uint64_t hash = deriveSeed(deriveSeed(directorStateFormat, rooms_.size()), isSurvival_);
    for (const SpawnState& state : spawns_)
        hash = deriveSeed(hash ^ state.seed, state.count);
    return hash;
}

std::string Director::saveState() const {
    std::string bytes;
    appendVarints(bytes, computeCompatibilityHash(), getTimeBits(time_), getTimeBits(nextBatchTime_), killCount_);
    for (const int room : playerRooms_)
        appendVarints(bytes, room + 1);
    for (const RoomState& room : rooms_)
        appendVarints(bytes, room.visited ? 1 : 0);
    for (const SpawnState& state : spawns_)
        appendVarints(bytes, state.pendingCount, state.liveCount, state.wave, state.awake,
                      getTimeBits(state.respawnTime));
    appendVarints(bytes, hashBytes(bytes));
    return bytes;
}

void Director::restoreState(std::string_view bytes) {
    ByteReader reader{bytes, "The saved director state is corrupt or truncated."};
    if (reader.readVarint() != computeCompatibilityHash())
        throw InputError("The saved director belongs to another level.");
    Director restored = *this;
    restored.time_ = readTime(reader);
    restored.nextBatchTime_ = readTime(reader);
    restored.killCount_ = static_cast<std::int64_t>(reader.readVarint(INT64_MAX / 2));
    for (int& room : restored.playerRooms_)
        room = static_cast<int>(reader.readVarint(rooms_.size())) - 1;
    for (RoomState& room : restored.rooms_)
        room.visited = reader.readVarint(1) == 1;
    restored.visitedRoomCount_ = static_cast<int>(std::ranges::count_if(restored.rooms_, &RoomState::visited));
    restored.despawnCandidateRooms_.clear();
    for (SpawnState& state : restored.spawns_) {
        restored.updateTotals(state, -1);
        state.pendingCount = static_cast<int>(reader.readVarint(state.count));
        state.liveCount = static_cast<int>(reader.readVarint(state.count - state.pendingCount));
        state.wave = static_cast<int>(reader.readVarint(INT32_MAX / 2));
        state.awake = reader.readVarint(1) == 1;
        state.respawnTime = readTime(reader);
        restored.updateTotals(state, 1);
        if (state.liveCount > 0 &&
            (restored.despawnCandidateRooms_.empty() || restored.despawnCandidateRooms_.back() != state.room))
            restored.despawnCandidateRooms_.push_back(state.room);
    }
    const std::uint64_t checksum = hashBytes(bytes.substr(0, bytes.size() - reader.remaining.size()));
    reader.require(reader.readVarint() == checksum && reader.remaining.empty());
    *this = std::move(restored);
}

} // namespace warren
