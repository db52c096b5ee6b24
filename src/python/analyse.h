#pragma once

#include "profile/request.h"

namespace vennet::python {

profile::Outcome analyse(const profile::Request& request);

}  // namespace vennet::python
