#pragma once

#include "core/base/diagnostic.h"
#include "core/geometry/geometry.h"
#include "core/runtime/c_api/warren/warren.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

// Shared by all C API functions: the handle table, argument checks and exception translation.
namespace warren {

/// Base of the objects that handles refer to.
struct HandleObject {
    virtual ~HandleObject() = default;
};

/// Allows one call at a time. Uses a flag, because a mutex would deadlock if the sight test re-entered the API.
struct ExclusiveHandleObject : HandleObject {
    std::atomic<bool> busy = false;
};

struct ApiError : std::runtime_error {
    ApiError(warren_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    warren_status status;
};

[[noreturn]] void throwBadHandle(std::uint32_t handle, const char* typeName);

/// Must be called while an exception is being handled.
warren_status reportException(warren_error* error) noexcept;

warren_status translateExceptions(warren_error* error, const auto& function) noexcept {
    try {
        function();
    } catch (...) {
        return reportException(error);
    }
    if (error) {
        error->status = WARREN_OK;
        error->message[0] = '\0';
    }
    return WARREN_OK;
}

template <class T>
T& requireNonNull(T* pointer, const char* name) {
    if (!pointer)
        throw ApiError(WARREN_BAD_ARGUMENT, std::string("The argument \"") + name + "\" is NULL.");
    return *pointer;
}

std::string_view requireBytes(const void* bytes, std::size_t size);

std::vector<Real3> readPlayerPositions(const float* feet, int playerCount);

/// Sets `*count` and returns whether to fill `buffer`. Throws ApiError if `capacity` is too small.
bool prepareOutputBuffer(std::size_t itemCount, const void* buffer, std::uint32_t capacity, std::uint32_t* count);

void copyToBuffer(const auto& items, auto* buffer, std::uint32_t capacity, std::uint32_t* count) {
    if (prepareOutputBuffer(items.size(), buffer, capacity, count))
        std::ranges::copy(items, buffer);
}

} // namespace warren

/// Each call shares ownership of its object, so a release on another thread takes effect when the call returns.
struct warren_context { // NOLINT(readability-identifier-naming): the C name.
    std::uint32_t addObject(std::shared_ptr<warren::HandleObject> object);
    void releaseObject(std::uint32_t handle);
    /// Returns null for an unknown handle.
    std::shared_ptr<warren::HandleObject> findObject(std::uint32_t handle);

private:
    std::mutex mutex_;
    std::unordered_map<std::uint32_t, std::shared_ptr<warren::HandleObject>> objects_;
    std::uint32_t lastHandle_ = 0;
};

namespace warren {

template <class T>
std::shared_ptr<T> requireObject(warren_context* context, std::uint32_t handle) {
    std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(requireNonNull(context, "context").findObject(handle));
    if (!object)
        throwBadHandle(handle, T::typeName);
    return object;
}

/// Calls `function(object)` and translates exceptions. An ExclusiveHandleObject is marked busy during the call.
template <class T>
warren_status callWithObject(warren_context* context, std::uint32_t handle, warren_error* error, const auto& function) {
    return translateExceptions(error, [&] {
        const std::shared_ptr<T> object = requireObject<T>(context, handle);
        std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> busyGuard(nullptr,
                                                                                   [](auto* busy) { *busy = false; });
        if constexpr (std::derived_from<T, ExclusiveHandleObject>) {
            if (object->busy.exchange(true))
                throw ApiError(WARREN_BUSY, std::string("The ") + T::typeName + " is in use by another call.");
            busyGuard.reset(&object->busy);
        }
        function(*object);
    });
}

} // namespace warren
