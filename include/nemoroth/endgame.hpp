// Mate tables and insufficient material. Include it through nemoroth.hpp.

#ifndef NEMOROTH_ENDGAME_HPP
#define NEMOROTH_ENDGAME_HPP

#include "common.hpp"

namespace nemoroth {

/// The king endings of chess and fairy chess. Positions are chess FENs.
namespace endgame {

using Move = nemoroth_table_move;
using Probe = nemoroth_probe;
using Stats = nemoroth_stats;
using Material = nemoroth_material;
using Report = nemoroth_table_report;

/// The default settings, ready to be changed.
struct Options : nemoroth_table_options {
    Options() : nemoroth_table_options{} { size = sizeof(nemoroth_table_options); }
};

/// Called many times a second, on the thread that asked for the table. To cancel the work, throw:
/// the exception reaches the caller.
using Progress = std::function<void(const Report &)>;

/// The distance to mate of an ending of up to five men. Threads may share it.
class Table {
public:
    explicit Table(const std::vector<std::string> &pieces, std::uint32_t files = 8, std::uint32_t ranks = 8,
                   const Options &options = {}, const Progress &progress = {}) {
        std::vector<const char *> names;
        for (const std::string &piece : pieces) names.push_back(detail::c_text(piece));
        make(progress, nemoroth_table_new, names.data(), names.size(), files, ranks, &options);
    }
    static Table for_position(const std::string &fen, const std::string &legend = "",
                              const Options &options = {}, const Progress &progress = {}) {
        Table table;
        table.make(progress, nemoroth_table_for_position, detail::c_text(fen), detail::c_text(legend), &options);
        return table;
    }
    static Table open(const std::string &path, const Options &options = {}) {
        Table table;
        table.handle_ = detail::make<nemoroth_table>(nemoroth_table_open, detail::c_text(path), &options);
        return table;
    }
    void save(const std::string &path) const { detail::call(nemoroth_table_save, get(), detail::c_text(path)); }

    std::string legend() const { return detail::text(nemoroth_table_legend, get()); }
    Stats stats() const { return detail::sized<Stats>(nemoroth_table_stats, get()); }
    std::vector<std::uint64_t> histogram(std::uint32_t turn = NEMOROTH_COLOR_WHITE) const {
        return detail::any_length<std::vector<std::uint64_t>>(nemoroth_table_histogram, get(), turn);
    }

    Probe probe(const std::string &fen) const {
        return detail::sized<Probe>(nemoroth_table_probe, get(), detail::c_text(fen));
    }
    std::vector<Move> moves(const std::string &fen) const {
        return detail::any_length<std::vector<Move>>(nemoroth_table_moves, get(), detail::c_text(fen));
    }
    std::vector<Move> mating_line(const std::string &fen) const {
        return detail::any_length<std::vector<Move>>(nemoroth_table_mating_line, get(), detail::c_text(fen));
    }
    std::vector<std::uint32_t> categories(const std::string &fen) const {
        return detail::any_length<std::vector<std::uint32_t>>(nemoroth_table_categories, get(), detail::c_text(fen));
    }
    std::optional<std::int32_t> dtz(const std::string &fen) const {
        std::int32_t plies = -1;
        detail::call(nemoroth_table_dtz, get(), detail::c_text(fen), &plies);
        return plies < 0 ? std::nullopt : std::optional(plies);
    }
    /// nemoroth_table_prepare. Returns the bytes that the table holds.
    std::uint64_t prepare(std::uint32_t question = NEMOROTH_QUESTION_DTZ, const std::string &fen = "",
                          const Progress &progress = {}) const {
        std::uint64_t bytes = 0;
        detail::reporting(&bytes, progress, nemoroth_table_prepare, get(), question, detail::c_text(fen));
        return bytes;
    }
    std::string play(const std::string &fen, const std::string &move) const {
        return detail::text(nemoroth_table_play, get(), detail::c_text(fen), detail::c_text(move));
    }
    std::string won_position(std::uint32_t mate_in = 0, std::uint64_t seed = 0) const {
        return detail::text(nemoroth_table_won_position, get(), mate_in, seed);
    }

    std::string zugzwangs() const { return detail::text(nemoroth_table_zugzwangs, get()); }
    std::string longest_mates() const { return detail::text(nemoroth_table_longest_mates, get()); }
    std::string winner_text() const { return detail::text(nemoroth_table_winner_text, get()); }
    std::string pgn(const std::string &fen) const { return detail::text(nemoroth_table_pgn, get(), detail::c_text(fen)); }

    const nemoroth_table *get() const noexcept { return handle_.get(); }

private:
    friend class Tablebase;
    Table() = default;
    template <class... Call> void make(const Progress &progress, Call... call_with) {
        nemoroth_table *made = nullptr;
        detail::reporting(&made, progress, call_with...);
        handle_.reset(made);
    }
    detail::Owned<nemoroth_table> handle_;
};

/// Probes any position of up to five men. It makes the endings that are missing, and keeps them in its folder.
/// Threads may share one, and processes may share a folder.
class Tablebase {
public:
    explicit Tablebase(const std::string &folder, const std::string &legend = "", const Options &options = {})
        : handle_(detail::make<nemoroth_tablebase>(nemoroth_tablebase_open, detail::c_text(folder),
                                                   detail::c_text(legend), &options)) {}

    Probe probe(const std::string &fen, const Progress &progress = {}) const { return table(fen, progress).probe(fen); }
    /// The table that holds a position, which also has its moves and its DTZ.
    Table table(const std::string &fen, const Progress &progress = {}) const {
        Table found;
        found.make(progress, nemoroth_tablebase_table, get(), detail::c_text(fen));
        return found;
    }

    const nemoroth_tablebase *get() const noexcept { return handle_.get(); }

private:
    detail::Owned<nemoroth_tablebase> handle_;
};

/// nemoroth_betza_notes.
inline std::string betza_notes(const std::string &pieces) {
    return detail::text(nemoroth_betza_notes, detail::c_text(pieces));
}

/// nemoroth_endgame_svg.
inline std::string svg(const std::string &fen, const std::string &legend = "", bool flipped = false) {
    return detail::text(nemoroth_endgame_svg, detail::c_text(fen), detail::c_text(legend), std::uint32_t{flipped});
}

/// nemoroth_survey_endings.
inline std::string survey_endings() { return detail::text(nemoroth_survey_endings); }

/// nemoroth_named_pieces.
inline std::string named_pieces() { return detail::text(nemoroth_named_pieces); }

/// nemoroth_material_search.
inline Material search_material(const std::string &fen, const std::string &legend = "",
                                std::uint32_t rule = NEMOROTH_DRAW_RULE_PRACTICAL, const Options &options = {},
                                const Progress &progress = {}) {
    Material judged{};
    judged.size = sizeof judged;
    detail::reporting(&judged, progress, nemoroth_material_search, detail::c_text(fen), detail::c_text(legend), rule,
                      &options);
    return judged;
}

/// nemoroth_material_judge.
inline Material material(const std::string &fen, const std::string &legend = "",
                         std::uint32_t rule = NEMOROTH_DRAW_RULE_PRACTICAL, const Options &options = {},
                         const Progress &progress = {}) {
    Material judged{};
    judged.size = sizeof judged;
    detail::reporting(&judged, progress, nemoroth_material_judge, detail::c_text(fen), detail::c_text(legend), rule,
                  &options);
    return judged;
}

} // namespace endgame

} // namespace nemoroth

#endif
