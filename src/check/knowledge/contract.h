#pragma once

#include "check/knowledge/knowledge.h"

namespace vennet::check {

Contract prepare_contract(Knowledge& knowledge, const notation::Signature& signature, Trust trust,
                          Symbol author);

// `contract` with its abstract types replaced.
Contract specialise_contract(Engine& engine, Contract contract, const types::Substitution& chosen);

}  // namespace vennet::check
