// Moves, rule options and games. Include it through nemoroth.hpp.

#ifndef NEMOROTH_GAME_HPP
#define NEMOROTH_GAME_HPP

#include "common.hpp"

namespace nemoroth {

/// The coordinate form of a move.
inline std::string move_text(Move move) { return detail::text(nemoroth_move_text, move); }

/// The bits of rule options, from names such as "clockwise,any-relief" or "azgoroth".
inline std::uint32_t parse_rules(const std::string &text) {
    return detail::value<std::uint32_t>(nemoroth_rules_parse, detail::c_text(text));
}
inline std::string rules_text(std::uint32_t rules) { return detail::text(nemoroth_rules_text, rules); }

struct RuleOption {
    std::uint32_t bit;
    std::string name, source, description;
};

/// Every rule option, for a menu.
inline std::vector<RuleOption> rule_options() {
    std::vector<RuleOption> options;
    for (std::size_t index = 0; nemoroth_rule_option_name(index, nullptr, 0, nullptr) != NEMOROTH_STATUS_NOT_FOUND; ++index)
        options.push_back({std::uint32_t{1} << index, detail::text(nemoroth_rule_option_name, index),
                           detail::text(nemoroth_rule_option_source, index),
                           detail::text(nemoroth_rule_option_description, index)});
    return options;
}

/// A position with its history. Copies are independent.
class Game {
public:
    Game() : Game(detail::make<nemoroth_game>(nemoroth_game_new, nullptr, 0u)) {}
    explicit Game(const std::string &fen, std::uint32_t rules = 0)
        : Game(detail::make<nemoroth_game>(nemoroth_game_new, detail::c_text(fen), rules)) {}
    /// The starting position, under rule options.
    static Game with_rules(std::uint32_t rules) {
        return Game(detail::make<nemoroth_game>(nemoroth_game_new, nullptr, rules));
    }
    explicit Game(const nemoroth_setup &setup)
        : Game(detail::make<nemoroth_game>(nemoroth_game_from_setup, &setup)) {}
    Game(const Game &other) : Game(detail::make<nemoroth_game>(nemoroth_game_copy, other.get())) {}
    Game(Game &&) = default;
    Game &operator=(const Game &other) { return *this = Game(other); }
    Game &operator=(Game &&) = default;

    /// The main line of one game, counted from 0, of a PGN text or a list of moves.
    static Game from_record(const std::string &text, std::size_t index = 0, std::uint32_t rules = 0) {
        return Game(detail::make<nemoroth_game>(nemoroth_record_game, detail::record(text, index, rules).get()));
    }
    /// What the user should be told of that game: moves, FENs and rule options that are not used.
    static std::vector<std::string> record_warnings(const std::string &text, std::size_t index = 0,
                                                    std::uint32_t rules = 0) {
        return detail::texts(nemoroth_record_warning, detail::record(text, index, rules).get());
    }
    std::string pgn() const {
        const auto record = detail::make<nemoroth_record>(nemoroth_record_from_game, get());
        return detail::text(nemoroth_record_pgn, record.get());
    }

    State state() const { return detail::sized<State>(nemoroth_game_state, get()); }
    bool is_over() const { return state().ending != NEMOROTH_ENDING_NONE; }
    std::string fen() const { return detail::text(nemoroth_game_fen, get()); }
    std::string diagram(nemoroth_diagram form, std::uint32_t orientation = NEMOROTH_COLOR_WHITE) const {
        return detail::text(nemoroth_game_diagram, get(), form, orientation);
    }
    std::vector<Piece> pieces() const {
        return detail::list<Piece, NEMOROTH_MAX_PIECES>(nemoroth_game_pieces, get());
    }
    std::vector<Piece> occupants(std::uint32_t square) const {
        return detail::list<Piece, NEMOROTH_MAX_PIECES>(nemoroth_game_occupants, get(), square);
    }
    std::uint32_t ichor(std::uint32_t square) const {
        return detail::value<std::uint32_t>(nemoroth_game_ichor, get(), square);
    }
    std::vector<Compelled> compelled(std::uint32_t color) const {
        return detail::list<Compelled, NEMOROTH_MAX_PIECES>(nemoroth_game_compelled, get(), color);
    }

    std::vector<Move> legal_moves() const {
        return detail::list<Move, NEMOROTH_MAX_MOVES>(nemoroth_game_legal_moves, get());
    }
    Move find_move(std::uint32_t from, std::uint32_t to, std::uint32_t kind = NEMOROTH_KIND_NONE) const {
        return detail::value<Move>(nemoroth_game_find_move, get(), from, to, kind);
    }
    Move parse_move(const std::string &text) const {
        return detail::value<Move>(nemoroth_game_parse_move, get(), detail::c_text(text));
    }
    std::string algebraic(Move move) const { return detail::text(nemoroth_game_algebraic, get(), move); }
    std::string algebraic_line(const std::vector<Move> &line) const {
        return detail::text(nemoroth_game_algebraic_line, get(), line.data(), line.size());
    }
    std::vector<Effect> effects(Move move) const {
        return detail::list<Effect, NEMOROTH_MAX_EFFECTS>(nemoroth_game_effects, get(), move);
    }

    std::uint64_t key() const { return detail::value<std::uint64_t>(nemoroth_game_key, get()); }
    std::uint32_t occurrences() const { return detail::value<std::uint32_t>(nemoroth_game_occurrences, get()); }
    Game mirror(nemoroth_mirror mirror) const {
        return Game(detail::make<nemoroth_game>(nemoroth_game_mirror, get(), mirror));
    }
    /// Writes NEMOROTH_PLANES * 64 bytes.
    void planes(std::uint8_t *out) const {
        detail::call(nemoroth_game_planes, get(), out, std::size_t{NEMOROTH_PLANES * 64}, nullptr);
    }
    /// The same, with `viewer` in the mover's place.
    void planes_for(nemoroth_color viewer, std::uint8_t *out) const {
        detail::call(nemoroth_game_planes_for, get(), viewer, out, std::size_t{NEMOROTH_PLANES * 64}, nullptr);
    }
    /// Writes NEMOROTH_MOVE_INDICES bytes.
    void legal_mask(std::uint8_t *out) const {
        detail::call(nemoroth_game_legal_mask, get(), out, std::size_t{NEMOROTH_MOVE_INDICES}, nullptr);
    }
    std::uint32_t move_index(Move move) const { return detail::value<std::uint32_t>(nemoroth_game_move_index, get(), move); }
    Move move_at(std::uint32_t index) const { return detail::value<Move>(nemoroth_game_move_at, get(), index); }

    void play(Move move) { detail::call(nemoroth_game_play, get(), move); }
    void play(const std::string &text) { play(parse_move(text)); }
    Move undo() { return detail::value<Move>(nemoroth_game_undo, get()); }
    std::vector<Move> moves() const {
        std::vector<Move> played(state().plies);
        if (!played.empty()) detail::call(nemoroth_game_moves, get(), played.data(), played.size(), nullptr);
        return played;
    }

    nemoroth_game *get() noexcept { return handle_.get(); }
    const nemoroth_game *get() const noexcept { return handle_.get(); }

private:
    friend class Batch;
    friend class Record;
    friend struct Proof;
    explicit Game(detail::Owned<nemoroth_game> handle) : handle_(std::move(handle)) {}
    detail::Owned<nemoroth_game> handle_;
};

} // namespace nemoroth

#endif
