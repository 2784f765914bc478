// Game records, as trees. Include it through nemoroth.hpp.

#ifndef NEMOROTH_RECORD_HPP
#define NEMOROTH_RECORD_HPP

#include "game.hpp"

namespace nemoroth {

using Arrow = nemoroth_arrow;

/// The score of an [%eval] in a comment, from White's side.
struct Eval : nemoroth_eval {
    explicit Eval(const nemoroth_eval &raw) : nemoroth_eval(raw) { size = sizeof raw; }
    static Eval estimate(std::int32_t hundredths, std::uint32_t plies = 0) { return Eval(nemoroth_eval{0, 0, 0, hundredths, plies}); }
    /// Black's win is negative.
    static Eval mate_in(std::int32_t moves, std::uint32_t plies = 0) { return Eval(nemoroth_eval{0, 1, moves, 0, plies}); }
};

/// One game as it is written down: tags, a result, and a tree of moves with their notes. Copies are
/// independent, and their nodes have the same numbers.
class Record {
public:
    static constexpr Node root = NEMOROTH_ROOT;

    explicit Record(const Game &game = Game()) : handle_(detail::make<nemoroth_record>(nemoroth_record_from_game, game.get())) {}
    Record(const Record &other) : handle_(detail::make<nemoroth_record>(nemoroth_record_copy, other.get())) {}
    Record(Record &&) = default;
    Record &operator=(const Record &other) { return *this = Record(other); }
    Record &operator=(Record &&) = default;

    /// One game, counted from 0, of a PGN text or a list of moves.
    static Record read(const std::string &text, std::size_t index = 0, std::uint32_t rules = 0) {
        return Record(detail::record(text, index, rules));
    }
    /// Every game of a text. It throws if one is unreadable.
    static std::vector<Record> read_all(const std::string &text, std::uint32_t rules = 0) {
        const auto all = detail::make<nemoroth_records>(nemoroth_records_new, detail::c_text(text), rules);
        std::vector<Record> records;
        while (records.size() < detail::value<std::size_t>(nemoroth_records_count, all.get()))
            records.push_back(Record(detail::make<nemoroth_record>(nemoroth_records_get, all.get(), records.size())));
        return records;
    }
    std::string pgn() const { return detail::text(nemoroth_record_pgn, get()); }
    std::vector<std::string> warnings() const { return detail::texts(nemoroth_record_warning, get()); }

    std::vector<std::string> tag_names() const { return detail::texts(nemoroth_record_tag_name, get()); }
    std::optional<std::string> tag(const std::string &name) const {
        if (nemoroth_record_tag(get(), detail::c_text(name), nullptr, 0, nullptr) == NEMOROTH_STATUS_NOT_FOUND) return std::nullopt;
        return detail::text(nemoroth_record_tag, get(), name.c_str());
    }
    void set_tag(const std::string &name, const std::string &value) {
        detail::call(nemoroth_record_set_tag, get(), detail::c_text(name), detail::c_text(value));
    }
    /// Whether it was removed.
    bool remove_tag(const std::string &name) { return nemoroth_record_remove_tag(get(), detail::c_text(name)) == NEMOROTH_STATUS_OK; }
    std::uint32_t winner() const { return detail::value<std::uint32_t>(nemoroth_record_winner, get()); }
    void set_winner(std::uint32_t color) { detail::call(nemoroth_record_set_winner, get(), color); }

    Move move(Node node) const { return detail::value<Move>(nemoroth_record_move, get(), node); }
    std::optional<Node> parent(Node node) const {
        return node == root ? std::nullopt : std::optional(detail::value<Node>(nemoroth_record_parent, get(), node));
    }
    std::vector<Node> children(Node node) const {
        return detail::any_length<std::vector<Node>>(nemoroth_record_children, get(), node);
    }
    /// The nodes that continue a line to its end; by default, the main line.
    std::vector<Node> line_after(Node node = root) const {
        std::vector<Node> line;
        for (auto next = children(node); !next.empty(); next = children(next[0])) line.push_back(next[0]);
        return line;
    }
    Game game() const { return Game(detail::make<nemoroth_game>(nemoroth_record_game, get())); }
    Game game_at(Node node) const { return Game(detail::make<nemoroth_game>(nemoroth_record_game_at, get(), node)); }

    Node add_line(Node after, const std::vector<Move> &moves) {
        return detail::value<Node>(nemoroth_record_add_line, get(), after, moves.data(), moves.size());
    }
    Node add(Node after, Move move) { return add_line(after, {move}); }
    Node add(Node after, const std::string &move) { return add(after, game_at(after).parse_move(move)); }
    /// A new node, even if another child has the same move; `add` would return that one.
    Node add_child(Node parent, Move move) { return detail::value<Node>(nemoroth_record_add_child, get(), parent, move); }
    void promote(Node node) { detail::call(nemoroth_record_promote, get(), node); }
    void remove(Node node) { detail::call(nemoroth_record_remove, get(), node); }

    std::string comment(Node node, nemoroth_comment place = NEMOROTH_COMMENT_AFTER) const {
        return detail::text(nemoroth_record_comment, get(), node, place);
    }
    void set_comment(Node node, const std::string &text, nemoroth_comment place = NEMOROTH_COMMENT_AFTER) {
        detail::call(nemoroth_record_set_comment, get(), node, place, detail::c_text(text));
    }
    /// The comments after a move, without times, evaluations, arrows and a review's notes.
    std::string text(Node node) const { return detail::text(nemoroth_record_text, get(), node); }
    /// What `text` leaves out stays.
    void set_text(Node node, const std::string &words) { detail::call(nemoroth_record_set_text, get(), node, detail::c_text(words)); }
    /// The time that the move's player had left after it.
    std::optional<std::chrono::milliseconds> clock(Node node) const {
        std::uint64_t time_ms = 0;
        if (!is_found(nemoroth_record_clock(get(), node, &time_ms))) return std::nullopt;
        return std::chrono::milliseconds(time_ms);
    }
    /// A time that has run out is written as zero.
    void set_clock(Node node, std::optional<std::chrono::milliseconds> left) {
        const std::uint64_t time_ms = left && left->count() > 0 ? static_cast<std::uint64_t>(left->count()) : 0;
        detail::call(nemoroth_record_set_clock, get(), node, left ? &time_ms : nullptr);
    }
    std::optional<Eval> eval(Node node) const {
        Eval score = Eval::estimate(0);
        if (!is_found(nemoroth_record_eval(get(), node, &score))) return std::nullopt;
        return score;
    }
    void set_eval(Node node, const std::optional<Eval> &score) {
        detail::call(nemoroth_record_set_eval, get(), node, score ? &*score : nullptr);
    }
    std::vector<Arrow> arrows(Node node) const { return detail::any_length<std::vector<Arrow>>(nemoroth_record_arrows, get(), node); }
    void set_arrows(Node node, const std::vector<Arrow> &all) {
        detail::call(nemoroth_record_set_arrows, get(), node, all.data(), all.size());
    }
    std::vector<std::uint8_t> nags(Node node) const {
        return detail::any_length<std::vector<std::uint8_t>>(nemoroth_record_nags, get(), node);
    }
    void set_nags(Node node, const std::vector<std::uint8_t> &nags) {
        detail::call(nemoroth_record_set_nags, get(), node, nags.data(), nags.size());
    }

    nemoroth_record *get() noexcept { return handle_.get(); }
    const nemoroth_record *get() const noexcept { return handle_.get(); }

private:
    static bool is_found(nemoroth_status status) {
        if (status == NEMOROTH_STATUS_NOT_FOUND) return false;
        detail::check(status);
        return true;
    }
    explicit Record(detail::Owned<nemoroth_record> handle) : handle_(std::move(handle)) {}
    detail::Owned<nemoroth_record> handle_;
};

} // namespace nemoroth

#endif
