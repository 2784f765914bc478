// libnemoroth for C++17, in headers alone. MIT OR Apache-2.0.
//
// Each member is the C function of the same name in nemoroth.h, which documents it. A failure is
// thrown as nemoroth::Error. get() lends the C handle, for whatever is not wrapped here.

#ifndef NEMOROTH_HPP
#define NEMOROTH_HPP

#include "nemoroth/batch.hpp"
#include "nemoroth/endgame.hpp"
#include "nemoroth/engine.hpp"
#include "nemoroth/explanation.hpp"
#include "nemoroth/file.hpp"
#include "nemoroth/game.hpp"
#include "nemoroth/record.hpp"
#include "nemoroth/solver.hpp"

#endif
