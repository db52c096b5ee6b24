#pragma once

#include "profile/request.h"

namespace vennet::ruby {

// Profiles the request's files as one program. Throws InputError if Ruby's core signatures are not found.
profile::Outcome analyse(const profile::Request& request);

}  // namespace vennet::ruby
