// Reading and writing the file of one game.
#pragma once

#include <filesystem>
#include <fstream>
#include <nemoroth.hpp>

class GameFile {
public:
    /// An empty path stands for no file.
    explicit GameFile(std::string path) : path_(std::move(path)) {}

    /// The file's game, or a new one if there is no such file yet.
    nemoroth::Record open() {
        if (!std::filesystem::exists(path_)) return nemoroth::Record();
        text_.resize(NEMOROTH_MAX_RECORD_BYTES + 1);
        std::ifstream file(path_, std::ios::binary);
        text_.resize(std::size_t(file.read(text_.data(), std::streamsize(text_.size())).gcount()));
        if (text_.empty()) throw std::runtime_error("nothing can be read from " + path_);
        auto records = nemoroth::Record::read_all(text_);
        // Saving one game would drop the others.
        if (records.size() != 1) throw std::runtime_error(path_ + " must hold just one game");
        return std::move(records[0]);
    }

    /// It throws if another program has changed the file meanwhile.
    void save(const nemoroth::Record &record) {
        if (path_.empty()) throw std::runtime_error("To save a game, name its file when you start");
        std::string pgn = record.pgn();
        nemoroth::save_file(path_, pgn, text_);
        text_ = std::move(pgn);
    }

private:
    std::string path_;
    /// What the file held when it was last read or written.
    std::string text_;
};
