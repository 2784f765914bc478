// Saving a file so that nothing is lost. Include it through nemoroth.hpp.

#ifndef NEMOROTH_FILE_HPP
#define NEMOROTH_FILE_HPP

#include "common.hpp"

namespace nemoroth {

/// nemoroth_file_save. With `expected`, it throws unless the file still holds that.
inline void save_file(const std::string &path, const std::string &content, const std::optional<std::string> &expected = std::nullopt) {
    detail::call(nemoroth_file_save, detail::c_text(path), content.data(), content.size(), expected ? expected->c_str() : nullptr,
                 expected ? expected->size() : 0);
}

} // namespace nemoroth

#endif
