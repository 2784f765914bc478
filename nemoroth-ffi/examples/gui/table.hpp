// A game between the user and the engine: what clicks and keys do. It draws nothing.
#pragma once

#include <algorithm>
#include <iostream>
#include <nemoroth.hpp>

#include "file.hpp"

class Table {
public:
    /// Every move that was read or played, with its notes.
    nemoroth::Record record;
    /// The place in the record that the board shows, and the game up to there.
    nemoroth::Node node = nemoroth::Record::root;
    nemoroth::Game game;
    /// The side at the bottom of the board. The engine answers whichever side the user moves.
    std::uint32_t user;
    bool unsaved = false;
    std::optional<std::uint32_t> selected;
    /// The moves to choose from, when several pieces of a crowd could make the one clicked.
    std::vector<nemoroth::Move> choices;
    /// The last move, or why one was refused.
    std::string message;
    bool thinking = false;

    Table(nemoroth::Record opened, GameFile file, const nemoroth::Options &options, std::chrono::milliseconds time)
        : record(std::move(opened)), file_(std::move(file)), engine_(options), time_(time) {
        const auto line = record.line_after();
        go_to(line.empty() ? node : line.back());
        user = game.state().turn;
        message = "Click a piece, then a square. Click a Go Away twice to scream.";
        for (const auto &warning : record.warnings()) say(warning);
    }

    /// The legal moves of the selected square.
    std::vector<nemoroth::Move> offered() const {
        std::vector<nemoroth::Move> moves;
        for (const auto move : game.legal_moves())
            if (nemoroth_move_from(move) == selected) moves.push_back(move);
        return moves;
    }

    void click(std::uint32_t square) {
        if (thinking || game.is_over()) return;
        choices.clear();
        for (const auto move : offered())
            if (nemoroth_move_to(move) == square) choices.push_back(move);
        if (choices.size() == 1) return choose(0);
        if (!choices.empty()) return;

        const auto from = std::exchange(selected, std::nullopt);
        if (from != square && holds(square, std::nullopt)) {
            selected = square;
        } else if (from && (from != square || holds(square, NEMOROTH_KIND_GO_AWAY))) {
            try {
                game.find_move(*from, square);
            } catch (const nemoroth::Error &refusal) {
                say(refusal.what());
            }
        }
    }

    void choose(std::size_t index) {
        if (index >= choices.size()) return;
        play("You", choices[index]);
        thinking = !game.is_over();
        if (thinking) engine_.start(game, nemoroth::Limits::for_time(time_));
    }

    /// Plays the engine's answer if it is ready. It never blocks.
    void poll() {
        if (!thinking || !engine_.wait_for({})) return;
        thinking = false;
        play("Engine", engine_.analysis().value().best.value());
    }

    void hurry() { engine_.stop(); }

    void take_back() {
        if (node == record.root) return;
        do back();
        while (node != record.root && game.state().turn != user);
        say("Taken back");
    }

    void back() { go_to(record.parent(node).value_or(node)); }

    void forward() {
        if (const auto next = record.children(node); !next.empty()) go_to(next[0]);
    }

    /// Goes to the next move that was tried in the place of the last one.
    void next_variation() {
        if (node == record.root) return;
        const auto siblings = record.children(*record.parent(node));
        const auto next = std::find(siblings.begin(), siblings.end(), node) + 1;
        go_to(next == siblings.end() ? siblings[0] : *next);
    }

    void save() try {
        file_.save(record);
        unsaved = false;
        say("Saved");
    } catch (const std::exception &failure) {
        say(failure.what());
    }

    /// The last move with its glyphs and comments, and the moves that the record has from here.
    std::vector<std::string> notes() const {
        std::vector<std::string> notes{record.comment(node, NEMOROTH_COMMENT_BEFORE), "", record.text(node), ""};
        if (node != record.root) {
            auto before = game;
            const auto move = before.undo();
            notes[1] = before.algebraic_line({move});
        }
        static const char *const marks[] = {"", "!", "?", "!!", "??", "!?", "?!"};
        for (const auto nag : record.nags(node)) notes[1] += nag < 7 ? marks[nag] : " $" + std::to_string(nag);
        for (const auto child : record.children(node))
            notes[3] += (notes[3].empty() ? "Next: " : " or ") + game.algebraic(record.move(child));
        return notes;
    }

    void deselect() {
        selected.reset();
        choices.clear();
    }

    std::string status() const {
        const auto state = game.state();
        if (game.is_over())
            return std::string(state.winner == user ? "You win by " : "You lose by ") +
                   (state.ending == NEMOROTH_ENDING_CHECKMATE ? "checkmate" : "stalemate");
        if (thinking) {
            const auto so_far = engine_.analysis();
            return "Thinking, depth " + std::to_string(so_far ? so_far->depth : 0);
        }
        if (!choices.empty()) return "Which piece?";
        return game.compelled(state.turn).empty() ? "Your move" : "Your move: save a compelled piece";
    }

private:
    GameFile file_;
    nemoroth::Engine engine_;
    std::chrono::milliseconds time_;

    void go_to(nemoroth::Node place) {
        engine_.stop();
        engine_.wait();
        thinking = false;
        deselect();
        message.clear();
        game = record.game_at(node = place);
    }

    bool holds(std::uint32_t square, std::optional<std::uint8_t> kind) const {
        for (const auto &piece : game.occupants(square))
            if (piece.color == game.state().turn && piece.kind == kind.value_or(piece.kind)) return true;
        return false;
    }

    void play(const std::string &player, nemoroth::Move move) {
        const bool scream = nemoroth_move_from(move) == nemoroth_move_to(move);
        const std::string name = game.algebraic(move);
        // A move in the place of another becomes a variation, so nothing is lost.
        go_to(record.add(node, move));
        unsaved = true;
        if (game.is_over() && record.line_after().back() == node) record.set_winner(game.state().winner);
        say(player + ": " + name + (scream ? ", a scream" : ""));
    }

    void say(const std::string &text) {
        message = text;
        std::cout << text << std::endl;
    }
};
