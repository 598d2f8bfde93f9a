#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace warren {

/// A value that copies share until one of them calls edit(). This makes a project cheap to copy.
template <class T>
class CopyOnWrite {
public:
    CopyOnWrite() : value_(std::make_shared<T>()) {}
    CopyOnWrite(T value) : value_(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// Detaches the value if it is shared. The reference is valid until this object is next copied.
    T& edit() {
        if (value_.use_count() > 1)
            value_ = std::make_shared<T>(*value_);
        return *value_;
    }

    /// Constant-time identity test, with which a cache that keeps a copy detects that nothing changed.
    bool sharesDataWith(const CopyOnWrite& other) const { return value_ == other.value_; }
    bool operator==(const CopyOnWrite& other) const { return sharesDataWith(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<T> value_;
};

template <class T>
using CopyOnWriteList = std::vector<CopyOnWrite<T>>;

/// Returns -1 if no item has `id`.
template <class T>
int findIndexById(const CopyOnWriteList<T>& items, std::string_view id) {
    for (std::size_t index = 0; index < items.size(); ++index)
        if (items[index]->id == id)
            return static_cast<int>(index);
    return -1;
}

template <class T>
const T* findById(const CopyOnWriteList<T>& items, std::string_view id) {
    const int index = findIndexById(items, id);
    return index < 0 ? nullptr : &*items[index];
}

} // namespace warren
