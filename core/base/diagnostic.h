#pragma once

#include "core/base/property_path.h"

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace warren {

struct Project;

enum class Severity { Warning, Error };

struct QuickFix {
    std::string label;
    std::function<void(Project&)> apply;
};

/// A user-facing error or warning. The editor and the command line report the same diagnostics.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string message;
    /// The project value that the diagnostic refers to, which the editor selects.
    PropertyPath path;
    std::optional<QuickFix> fix;
};

using Diagnostics = std::vector<Diagnostic>;

inline Diagnostic makeError(PropertyPath path, std::string message) {
    return {Severity::Error, std::move(message), std::move(path)};
}
inline Diagnostic makeWarning(PropertyPath path, std::string message) {
    return {Severity::Warning, std::move(message), std::move(path)};
}

/// Unreadable input or an invalid request. The message is complete and can be shown to the user.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The input is valid but the operation failed, for example because no level satisfies the rules or a write failed.
class JobError : public std::runtime_error {
public:
    explicit JobError(Diagnostic cause) : std::runtime_error(cause.message), diagnostic(std::move(cause)) {}
    explicit JobError(const std::string& message) : JobError(makeError({}, message)) {}

    Diagnostic diagnostic;
};

} // namespace warren
