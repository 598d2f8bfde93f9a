#include "core/runtime/c_api/api_context.h"

#include "core/base/strings.h"
#include "core/model/level.h"
#include "core/runtime/resolve_request.h"

#include <algorithm>

namespace warren {
namespace {

warren_status setError(warren_error* error, warren_status status, std::string_view message) {
    if (!error)
        return status;
    // Truncates a long message at a UTF-8 code point boundary.
    std::size_t length = std::min(message.size(), sizeof error->message - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80)
        --length;
    error->status = status;
    error->message[message.copy(error->message, length)] = '\0';
    return status;
}

} // namespace

warren_status reportException(warren_error* error) noexcept {
    try {
        throw;
    } catch (const ApiError& exception) {
        return setError(error, exception.status, exception.what());
    } catch (const InputError& exception) {
        return setError(error, WARREN_BAD_INPUT, exception.what());
    } catch (const JobError& exception) {
        return setError(error, WARREN_NO_LEVEL, exception.what());
    } catch (const std::bad_alloc&) {
        return setError(error, WARREN_NO_MEMORY, "There is not enough memory.");
    } catch (const std::exception& exception) {
        return setError(error, WARREN_INTERNAL, exception.what());
    } catch (...) {
        return setError(error, WARREN_INTERNAL, "A callback threw an exception.");
    }
}

void throwBadHandle(std::uint32_t handle, const char* typeName) {
    throw ApiError(WARREN_BAD_HANDLE,
                   std::format("The handle {} refers to no {}. It may have been released.", handle, typeName));
}

std::string_view requireBytes(const void* bytes, std::size_t size) {
    return {&requireNonNull(static_cast<const char*>(bytes), "bytes"), size};
}

std::vector<Real3> readPlayerPositions(const float* feet, int playerCount) {
    requireNonNull(feet, "feet");
    requirePlayerCount(playerCount);
    std::vector<Real3> positions(playerCount);
    for (int index = 0; index < 3 * playerCount; ++index) {
        if (!(std::abs(feet[index]) < 1e9F))
            throw InputError(std::format("Each coordinate in feet must be within 1e9 metres of 0, but one is {}.",
                                         formatNumber(feet[index])));
        positions[index / 3][index % 3] = feet[index];
    }
    return positions;
}

bool prepareOutputBuffer(std::size_t itemCount, const void* buffer, std::uint32_t capacity, std::uint32_t* count) {
    requireNonNull(count, "count") = static_cast<std::uint32_t>(itemCount);
    if (!buffer && capacity > 0)
        throw ApiError(WARREN_BAD_ARGUMENT, "The buffer is NULL, but its capacity is not 0.");
    if (buffer && capacity < itemCount)
        throw ApiError(WARREN_TOO_SMALL, std::format("capacity is {}, but must be at least {}.", capacity, itemCount));
    return buffer != nullptr;
}

} // namespace warren

using namespace warren;

std::uint32_t warren_context::addObject(std::shared_ptr<HandleObject> object) {
    const std::lock_guard lock(mutex_);
    if (lastHandle_ == UINT32_MAX)
        throw ApiError(WARREN_NO_MEMORY, "This context has no handles left. Create a new context.");
    objects_.emplace(lastHandle_ + 1, std::move(object));
    return ++lastHandle_;
}

void warren_context::releaseObject(std::uint32_t handle) {
    // Declared before `lock`, so that the object is destroyed after the mutex is unlocked.
    decltype(objects_)::node_type released;
    const std::lock_guard lock(mutex_);
    released = objects_.extract(handle);
    if (!released)
        throwBadHandle(handle, "object");
}

std::shared_ptr<HandleObject> warren_context::findObject(std::uint32_t handle) {
    const std::lock_guard lock(mutex_);
    const auto entry = objects_.find(handle);
    return entry == objects_.end() ? nullptr : entry->second;
}

int32_t warren_api_version() {
    return WARREN_API_VERSION;
}

int32_t warren_generator_version() {
    return generatorVersion;
}

warren_context* warren_create() {
    return new (std::nothrow) warren_context;
}

void warren_destroy(warren_context* context) {
    delete context;
}

warren_status warren_release(warren_context* context, uint32_t handle, warren_error* error) {
    return translateExceptions(error, [&] { requireNonNull(context, "context").releaseObject(handle); });
}
