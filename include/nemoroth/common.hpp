// Errors, and the calling conventions of the C interface. Include it through nemoroth.hpp.

#ifndef NEMOROTH_COMMON_HPP
#define NEMOROTH_COMMON_HPP

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../nemoroth.h"

namespace nemoroth {

using Move = nemoroth_move;
using Piece = nemoroth_piece;
using Effect = nemoroth_effect;
using Compelled = nemoroth_compelled;
using State = nemoroth_state;
using Node = nemoroth_node;
using Score = nemoroth_score;

/// A call that failed. what() is in words for the user.
class Error : public std::runtime_error {
public:
    Error(nemoroth_status status, const char *message, nemoroth_reason reason = NEMOROTH_REASON_NONE)
        : std::runtime_error(message), status_(status), reason_(reason) {}
    nemoroth_status status() const noexcept { return status_; }
    nemoroth_reason reason() const noexcept { return reason_; }

private:
    nemoroth_status status_;
    nemoroth_reason reason_;
};

namespace detail {

struct Free {
    void operator()(nemoroth_analysis *handle) const { nemoroth_analysis_free(handle); }
    void operator()(nemoroth_batch *handle) const { nemoroth_batch_free(handle); }
    void operator()(nemoroth_engine *handle) const { nemoroth_engine_free(handle); }
    void operator()(nemoroth_error *handle) const { nemoroth_error_free(handle); }
    void operator()(nemoroth_explanation *handle) const { nemoroth_explanation_free(handle); }
    void operator()(nemoroth_game *handle) const { nemoroth_game_free(handle); }
    void operator()(nemoroth_graph *handle) const { nemoroth_graph_free(handle); }
    void operator()(nemoroth_record *handle) const { nemoroth_record_free(handle); }
    void operator()(nemoroth_records *handle) const { nemoroth_records_free(handle); }
    void operator()(nemoroth_review *handle) const { nemoroth_review_free(handle); }
    void operator()(nemoroth_solver *handle) const { nemoroth_solver_free(handle); }
    void operator()(nemoroth_table *handle) const { nemoroth_table_free(handle); }
    void operator()(nemoroth_tablebase *handle) const { nemoroth_tablebase_free(handle); }
    void operator()(nemoroth_why *handle) const { nemoroth_why_free(handle); }
};
template <class T> using Owned = std::unique_ptr<T, Free>;

inline void check(nemoroth_status status) {
    if (status != NEMOROTH_STATUS_OK) throw Error(status, nemoroth_status_message(status));
}

/// Calls a C function, and adds the `error` parameter where it has one.
template <class... Parameters, class... Arguments>
void call(nemoroth_status (*function)(Parameters...), Arguments... arguments) {
    if constexpr (sizeof...(Parameters) == sizeof...(Arguments)) {
        check(function(arguments...));
    } else {
        nemoroth_error *error = nullptr;
        const nemoroth_status status = function(arguments..., &error);
        if (status == NEMOROTH_STATUS_OK) return;
        const Owned<nemoroth_error> owned(error);
        throw Error(status, nemoroth_error_message(error), nemoroth_error_reason(error));
    }
}

template <class T, class... Call> T value(Call... call_with) {
    T result{};
    call(call_with..., &result);
    return result;
}

template <class T, class... Call> T sized(Call... call_with) {
    T result{};
    result.size = sizeof result;
    call(call_with..., &result);
    return result;
}

template <class T, class... Call> Owned<T> make(Call... call_with) {
    return Owned<T>(value<T *>(call_with...));
}

template <class T, std::size_t Most, class... Call> std::vector<T> list(Call... call_with) {
    T items[Most];
    return std::vector<T>(items, items + value<std::size_t>(call_with..., items, Most));
}

/// A list or a text with no greatest length: asks for the size, then for the items.
template <class Items, class... Parameters, class... Arguments>
Items any_length(nemoroth_status (*function)(Parameters...), Arguments... arguments) {
    // A failure other than the short buffer happens again in the second call, which throws it.
    std::size_t count = 0;
    if constexpr (sizeof...(Parameters) == sizeof...(Arguments) + 3) {
        function(arguments..., nullptr, 0, &count);
    } else {
        function(arguments..., nullptr, 0, &count, nullptr);
    }
    Items items(count + 1, typename Items::value_type{}); // With room for a text's NUL.
    call(function, arguments..., items.data(), items.size(), nullptr);
    items.pop_back();
    return items;
}

template <class... Call> std::string text(Call... call_with) { return any_length<std::string>(call_with...); }

/// C would silently drop what follows a NUL.
inline const char *c_text(const std::string &text) {
    if (text.find('\0') == std::string::npos) return text.c_str();
    throw Error(NEMOROTH_STATUS_INVALID_UTF8, "the text holds a NUL");
}

/// Zero means no limit to C, so a time that has run out becomes the shortest one.
inline std::uint64_t at_least_one(std::chrono::milliseconds time) {
    return time.count() > 0 ? static_cast<std::uint64_t>(time.count()) : 1;
}

/// Calls a function that reports its progress, and keeps a callback's exception on this side of C.
template <class Output, class Report, class... Call>
void reporting(Output *output, const std::function<void(const Report &)> &progress, Call... call_with) {
    struct Listener {
        const std::function<void(const Report &)> &callback;
        std::exception_ptr failure;
    } listener{progress, nullptr};
    const auto hear = +[](const Report *report, void *data) noexcept -> std::int32_t {
        Listener &self = *static_cast<Listener *>(data);
        try {
            if (self.callback && !self.failure) self.callback(*report);
        } catch (...) {
            self.failure = std::current_exception();
        }
        return self.failure ? NEMOROTH_REPLY_STOP : NEMOROTH_REPLY_CONTINUE;
    };
    try {
        call(call_with..., hear, &listener, output);
    } catch (const Error &) {
        if (!listener.failure) throw;
    }
    if (listener.failure) std::rethrow_exception(listener.failure);
}

/// Asks for the texts of each index in turn, until there is no more.
template <class Function, class... Arguments> std::vector<std::string> texts(Function function, Arguments... arguments) {
    std::vector<std::string> all;
    while (function(arguments..., all.size(), nullptr, 0, nullptr) != NEMOROTH_STATUS_NOT_FOUND)
        all.push_back(text(function, arguments..., all.size()));
    return all;
}

inline Owned<nemoroth_record> record(const std::string &text, std::size_t index, std::uint32_t rules) {
    const auto all = make<nemoroth_records>(nemoroth_records_new, c_text(text), rules);
    return make<nemoroth_record>(nemoroth_records_get, all.get(), index);
}

} // namespace detail

} // namespace nemoroth

#endif
