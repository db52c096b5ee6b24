#pragma once

#include "check/knowledge/module_info.h"

namespace vennet::check {

// The maps that lack each key which `module` reads or updates, never builds, and spells nearly as a key of
// `built`. None if there is no such key.
Type without_stray_keys(Engine& engine, const ModuleInfo& module, Type built);

}  // namespace vennet::check
