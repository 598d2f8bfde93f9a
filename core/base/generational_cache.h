#pragma once

#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>

namespace warren {

/// The concatenated bytes of all inputs that a cached value depends on.
struct CacheKey {
    std::string bytes;

    /// Appends numbers, vectors or pointers. The types must have no padding.
    template <class... Values>
    CacheKey& add(const Values&... values) {
        static_assert((std::is_trivially_copyable_v<Values> && ...));
        for (const auto valueBytes : {std::span<const std::byte>(std::as_bytes(std::span(&values, 1)))...})
            bytes.append(reinterpret_cast<const char*>(valueBytes.data()), valueBytes.size());
        return *this;
    }
    CacheKey& addString(std::string_view value) {
        add(value.size()).bytes += value;
        return *this;
    }
};

/// Cache that evicts the entries that recent generations have not accessed.
template <class Value>
class GenerationalCache {
public:
    template <class Factory>
    const Value& getOrCreate(const CacheKey& key, Factory factory) {
        auto match = entries_.find(key.bytes);
        if (match == entries_.end())
            match = entries_.emplace(key.bytes, Entry{factory()}).first;
        match->second.generation = generation_;
        return match->second.value;
    }

    /// Starts a new generation. Every `maxAge` generations, evicts entries unused for more than `maxAge`.
    void advanceGeneration() {
        constexpr unsigned maxAge = 32;
        if (++generation_ % maxAge == 0)
            std::erase_if(entries_,
                          [this](const auto& entry) { return generation_ - entry.second.generation > maxAge; });
    }

    void evictUnused() {
        std::erase_if(entries_, [this](const auto& entry) { return entry.second.generation != generation_; });
    }

private:
    struct Entry {
        Value value;
        unsigned generation = 0;
    };
    std::unordered_map<std::string, Entry> entries_;
    unsigned generation_ = 0;
};

} // namespace warren
