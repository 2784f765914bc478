// Searching and reviewing. Include it through nemoroth.hpp.

#ifndef NEMOROTH_ENGINE_HPP
#define NEMOROTH_ENGINE_HPP

#include "explanation.hpp"
#include "record.hpp"

namespace nemoroth {

/// A line of play, with its score for the side to move. `mate` is 0 unless one is proved.
struct Line {
    std::int32_t mate, centipawns;
    double winning_chance;
    std::vector<Move> pv;
};

/// What a search found: a plain value.
struct Analysis {
    /// Empty if the game is over.
    std::optional<Move> best;
    std::vector<Line> lines;
    std::uint32_t depth = 0, selective_depth = 0;
    std::uint64_t nodes = 0;
    std::chrono::microseconds elapsed{};

    Analysis() = default;
    explicit Analysis(const nemoroth_analysis *from) {
        const auto summary = detail::sized<nemoroth_summary>(nemoroth_analysis_summary, from);
        if (summary.best != NEMOROTH_NO_MOVE) best = summary.best;
        depth = summary.depth;
        selective_depth = summary.selective_depth;
        nodes = summary.nodes;
        elapsed = std::chrono::microseconds(summary.elapsed_us);
        for (std::size_t index = 0; index < summary.line_count; ++index) {
            const auto score = detail::sized<nemoroth_score>(nemoroth_analysis_score, from, index);
            lines.push_back({score.mate, score.centipawns, score.winning_chance,
                             detail::list<Move, NEMOROTH_MAX_MOVES>(nemoroth_analysis_pv, from, index)});
        }
    }
};

/// The default settings, ready to be changed.
struct Options : nemoroth_options {
    Options() : nemoroth_options{} { size = sizeof(nemoroth_options); }
};

/// No limit, ready to be changed; or one of the usual ones.
struct Limits : nemoroth_limits {
    Limits() : nemoroth_limits{} { size = sizeof(nemoroth_limits); }
    static Limits to_depth(std::uint32_t plies) {
        Limits limits;
        limits.depth = plies;
        return limits;
    }
    static Limits for_time(std::chrono::milliseconds time) {
        Limits limits;
        limits.time_ms = detail::at_least_one(time);
        return limits;
    }
};

/// Called after each depth, on the thread that leads the search. It may call Engine::stop, but must
/// not destroy the engine. If it throws, the search ends and analyse or wait rethrows the exception.
using Progress = std::function<void(const Analysis &)>;

/// The verdict on a move, and on the position after it, as in nemoroth_ply.
struct Ply {
    double white_chance;
    std::uint32_t winner, mate_in, judgement;
    std::vector<Move> better;
};

/// One of the mistakes that did most to decide a game. Its Ply has the judgement and the better line.
struct TurningPoint {
    std::size_t ply;
    std::uint32_t color;
    std::vector<Move> refutation;
    /// A review that was saved in version 1 or 2 has none.
    std::optional<Explanation> reason;
};

/// What an engine makes of a game: a plain value.
struct Review {
    /// Item N is the verdict after N plies.
    std::vector<Ply> plies;
    /// The ply from which one side is proved lost in every position to the end.
    std::optional<std::size_t> lost_after;
    /// The game with the review written into it.
    std::string pgn;
    /// Sentences on the piece that is doomed from `lost_after`, if one was found.
    std::string why;
    /// In the order of play; at most three of each side.
    std::vector<TurningPoint> turning_points;

    /// The review that is written in a record, if every position of its main line has a note.
    static std::optional<Review> from_notes(const Record &record) {
        nemoroth_review *saved = nullptr;
        const nemoroth_status status = nemoroth_review_from_notes(record.get(), &saved);
        if (status == NEMOROTH_STATUS_NOT_FOUND) return std::nullopt;
        detail::check(status);
        return Review(detail::Owned<nemoroth_review>(saved).get());
    }

    Review() = default;
    explicit Review(const nemoroth_review *from) {
        const auto record = detail::make<nemoroth_record>(nemoroth_review_record, from);
        pgn = detail::text(nemoroth_record_pgn, record.get());
        why = detail::text(nemoroth_review_why, from);
        nemoroth_ply ply{};
        ply.size = sizeof ply;
        while (nemoroth_review_ply(from, plies.size(), &ply) == NEMOROTH_STATUS_OK) {
            if (ply.decisive) lost_after = plies.size();
            plies.push_back({ply.white_chance, ply.winner, ply.mate_in, ply.judgement,
                             std::vector<Move>(ply.better, ply.better + ply.better_count)});
        }
        nemoroth_turning_point point{};
        point.size = sizeof point;
        while (nemoroth_review_turning_point(from, turning_points.size(), &point) == NEMOROTH_STATUS_OK) {
            const std::vector<Move> refutation(point.refutation, point.refutation + point.refutation_count);
            turning_points.push_back({point.ply, point.color, refutation, reason(from, turning_points.size())});
        }
    }

private:
    static std::optional<Explanation> reason(const nemoroth_review *from, std::size_t index) {
        nemoroth_explanation *made = nullptr;
        const nemoroth_status status = nemoroth_review_reason(from, index, &made);
        if (status == NEMOROTH_STATUS_NOT_FOUND) return std::nullopt;
        detail::check(status);
        return Explanation(detail::Owned<nemoroth_explanation>(made).get());
    }
};

/// Called after each position, on the thread that asked for the review. To cancel the work, throw:
/// the exception reaches the caller.
using ReviewProgress = std::function<void(const nemoroth_review_report &)>;

/// A search engine. Any threads may call it at once. Its destructor stops a search and waits.
class Engine {
public:
    explicit Engine(const Options &options = {})
        : handle_(detail::make<nemoroth_engine>(nemoroth_engine_new, &options)) {}
    Engine(Engine &&) = default;
    Engine &operator=(Engine &&other) noexcept {
        handle_ = std::move(other.handle_); // First, to end the search that uses the listener.
        background_ = std::move(other.background_);
        return *this;
    }

    Options options() const {
        Options options;
        detail::call(nemoroth_engine_options, get(), &options);
        return options;
    }
    void set_options(const Options &options) { detail::call(nemoroth_engine_set_options, get(), &options); }
    void load_network(const std::string &path) {
        detail::call(nemoroth_engine_load_network, get(), detail::c_text(path));
    }
    /// Goes back to the built-in network.
    void reset_network() { detail::call(nemoroth_engine_load_network, get(), nullptr); }
    /// Plays from this opening book, and turns the option `book` on.
    void load_book(const std::string &path) { detail::call(nemoroth_engine_load_book, get(), detail::c_text(path)); }
    /// Drops that book, and turns the option off.
    void reset_book() { detail::call(nemoroth_engine_load_book, get(), nullptr); }
    void clear() { detail::call(nemoroth_engine_clear, get()); }

    Score evaluate(const Game &game) { return detail::sized<Score>(nemoroth_engine_evaluate, get(), game.get()); }

    /// Searches on this thread.
    Analysis analyse(const Game &game, const Limits &limits, Progress progress = {}) {
        Listener listener(std::move(progress));
        const auto result = detail::make<nemoroth_analysis>(nemoroth_engine_analyse, get(), game.get(),
                                                            &limits, &Listener::hear, &listener);
        listener.rethrow();
        return Analysis(result.get());
    }

    /// Reviews the first game of a PGN text or a list of moves, such as Game::pgn(), on this thread.
    Review review(const std::string &text, const Limits &limits = {}, const ReviewProgress &progress = {}) {
        return review_by(nemoroth_engine_review, text, limits, progress);
    }
    Review review(const Record &record, const Limits &limits = {}, const ReviewProgress &progress = {}) {
        return review(record.pgn(), limits, progress);
    }
    Review review_variations(const std::string &text, const Limits &limits = {}, const ReviewProgress &progress = {}) {
        return review_by(nemoroth_engine_review_variations, text, limits, progress);
    }

    /// Explains a move or, given NEMOROTH_NO_MOVE, the best one, on this thread.
    Explanation explain(const Game &game, Move move = NEMOROTH_NO_MOVE, const Limits &limits = {}) {
        return Explanation(
            detail::make<nemoroth_explanation>(nemoroth_engine_explain, get(), game.get(), move, &limits).get());
    }

    /// Searches in the background.
    void start(const Game &game, const Limits &limits, Progress progress = {}) {
        if (!background_) detail::check(NEMOROTH_STATUS_NULL_POINTER);
        auto listener = std::make_unique<Listener>(std::move(progress));
        const std::lock_guard<std::mutex> lock(background_->mutex);
        detail::call(nemoroth_engine_start, get(), game.get(), &limits, &Listener::hear, listener.get());
        background_->listener.swap(listener);
    }
    void stop() { detail::call(nemoroth_engine_stop, get()); }
    void wait() { wait_ms(NEMOROTH_FOREVER); }
    /// Whether the search ended in time. A timeout of zero only asks.
    bool wait_for(std::chrono::milliseconds timeout) {
        const auto count = timeout.count();
        return wait_ms(count < 0 ? 0 : count < NEMOROTH_FOREVER ? std::uint32_t(count) : NEMOROTH_FOREVER);
    }
    /// The last result or, during a search, its last finished depth.
    std::optional<Analysis> analysis() const {
        nemoroth_analysis *latest = nullptr;
        const nemoroth_status status = nemoroth_engine_analysis(get(), &latest);
        if (status == NEMOROTH_STATUS_NOT_FOUND) return std::nullopt;
        detail::check(status);
        return Analysis(detail::Owned<nemoroth_analysis>(latest).get());
    }

    const nemoroth_engine *get() const noexcept { return handle_.get(); }

private:
    Review review_by(decltype(&nemoroth_engine_review) function, const std::string &text, const Limits &limits,
                     const ReviewProgress &progress) {
        nemoroth_review *made = nullptr;
        detail::reporting(&made, progress, function, get(), detail::record(text, 0, 0).get(), &limits);
        return Review(detail::Owned<nemoroth_review>(made).get());
    }

    /// Keeps a callback's exception on this side of C.
    struct Listener {
        explicit Listener(Progress callback) : progress(std::move(callback)) {}
        static std::int32_t hear(const nemoroth_analysis *analysis, void *data) noexcept {
            Listener &self = *static_cast<Listener *>(data);
            try {
                if (self.progress && !self.failure) self.progress(Analysis(analysis));
            } catch (...) {
                self.failure = std::current_exception();
                self.unreported = true;
            }
            return self.failure ? NEMOROTH_REPLY_STOP : NEMOROTH_REPLY_CONTINUE;
        }
        void rethrow() {
            if (unreported.exchange(false)) std::rethrow_exception(failure);
        }
        Progress progress;
        std::exception_ptr failure;
        std::atomic<bool> unreported{false};
    };
    struct Background {
        std::mutex mutex;
        std::unique_ptr<Listener> listener;
    };

    bool wait_ms(std::uint32_t timeout) {
        const nemoroth_status status = nemoroth_engine_wait(get(), timeout);
        if (status == NEMOROTH_STATUS_TIMEOUT) return false;
        detail::check(status);
        const std::lock_guard<std::mutex> lock(background_->mutex);
        if (background_->listener) background_->listener->rethrow();
        return true;
    }

    std::unique_ptr<Background> background_ = std::make_unique<Background>();
    detail::Owned<nemoroth_engine> handle_; // Last, so that it is freed before the listener.
};

} // namespace nemoroth

#endif
