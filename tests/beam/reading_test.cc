#include <gtest/gtest.h>

#include "base/files.h"
#include "base/input_error.h"
#include "beam/elements.h"
#include "beam/limits.h"
#include "bytes.h"
#include "core/dump.h"
#include "project/loading.h"

namespace vennet {
namespace {

using namespace std::string_literals;
using beam::Term;
using bytes::u32;

std::string atom(std::string_view name) {
  return "w"s + static_cast<char>(name.size()) + std::string(name);
}

std::string tuple(std::initializer_list<std::string> parts) {
  std::string text = "h"s + static_cast<char>(parts.size());
  for (const std::string& part : parts) text += part;
  return text;
}

std::string list_of(const std::string& element) {
  return "l" + u32(1) + element + "j";
}

std::string repeat(const std::string& text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

// A module whose one function f/0 has this abstract form for its body.
std::string erlang_module(const std::string& body) {
  const std::string clause = tuple({atom("clause"), "a\1", "j", "j", list_of(body)});
  const std::string function = tuple({atom("function"), "a\1", atom("f"), "a\0"s, list_of(clause)});
  return bytes::beam_with(
      "\x83" + tuple({atom("debug_info_v1"), atom("erl_abstract_code"), tuple({list_of(function), "j"})}));
}

// The dump, or the message of the refusal.
std::string read(const std::string& file) {
  try {
    return core::dump(*project::load_module(file, {"m.beam"}));
  } catch (const InputError& error) {
    return error.what();
  }
}

#define EXPECT_HOLDS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST(Terms, SkippingAndDecodingAgreeOnEveryTag) {
  const std::string node = atom("n");
  const std::string terms[] = {"F" + std::string(8, '\1'),
                               "M" + u32(1) + "\3x",
                               "X" + node + u32(1) + u32(2) + u32(3),
                               "Y" + node + u32(1) + u32(2),
                               "Z\0\2"s + node + u32(1) + u32(2) + u32(3),
                               "a\7",
                               "b" + u32(7),
                               "d\0\1x"s,
                               "i" + u32(1) + "j",
                               "k\0\2ab"s,
                               "l" + u32(1) + "a\1a\2",
                               "m" + u32(2) + "ab",
                               "n\1\0\7"s,
                               "o" + u32(1) + "\0\7"s,
                               "p" + u32(6) + "xy",
                               "q" + node + node + "a\1",
                               "s\1x",
                               "t" + u32(1) + "jj",
                               "v\0\1x"s};
  for (const std::string& term : terms) {
    const std::string bytes = term + "rest";
    beam::Reader skipping(bytes);
    beam::Reader decoding(bytes);
    Arena arena;
    skipping.skip();
    Term::read(decoding, arena);
    EXPECT_EQ(skipping.remaining(), 4U) << term[0];
    EXPECT_EQ(decoding.remaining(), 4U) << term[0];
  }
}

TEST(Terms, LatinAtomsBecomeUtf8) {
  const std::string bytes = "d\0\2\xE9t"s;
  EXPECT_EQ(beam::Reader(bytes).atom(), "ét");
}

TEST(Terms, IntegersThatDoNotFitAreToldApart) {
  const std::string fits = "n\5\1\0\0\0\0\1"s;
  const std::string too_large = "n\10\0"s + std::string(8, '\xFF');
  EXPECT_EQ(beam::Reader(fits).integer(), -(int64_t{1} << 32));
  EXPECT_EQ(beam::Reader(too_large).integer(), std::nullopt);
}

TEST(Terms, SearchingAListFindsWhatWalkingDoes) {
  const beam::Openings openings = {"h\2w\3one", "h\2w\5other"};
  const auto binary = [](const std::string& text) { return "m" + u32(text.size()) + text; };
  const std::string one = tuple({atom("one"), binary(std::string(70, 'x'))});
  const std::string other = tuple({atom("other"), "j"});
  const std::string unlisted = tuple({atom("eof"), "a\1"});
  const std::string decoy = tuple({atom("one"), binary("h\2w\3one")});
  const std::vector<std::string> lists[] = {{},
                                            {one},
                                            {one, other, one, one},
                                            {one, other, unlisted},
                                            {one, unlisted, other},
                                            {unlisted, one},
                                            {decoy, one, other},
                                            {one, decoy, other, unlisted},
                                            {one, decoy, unlisted}};
  for (const std::vector<std::string>& elements : lists) {
    std::string bytes = elements.empty() ? "" : "l" + u32(elements.size());
    for (const std::string& element : elements) bytes += element;
    for (const std::string& after : {"j"s, other}) {
      const std::string whole = bytes + "j" + after;
      beam::Reader reader(whole);
      EXPECT_TRUE(std::ranges::equal(beam::take_elements(reader, openings), elements))
          << testing::PrintToString(whole);
      EXPECT_EQ(reader.take_rest(), after);
    }
  }
}

TEST(Container, GzipChangesNothing) {
  EXPECT_HOLDS(read(read_bytes("fuzz/seeds/plain.beam")), "public zips/2");
  EXPECT_EQ(read(read_bytes("fuzz/seeds/gzipped.beam")), read(read_bytes("fuzz/seeds/plain.beam")));
}

TEST(Container, EveryTruncationIsRefusedByName) {
  const std::string file = read_bytes("fuzz/seeds/plain.beam");
  for (size_t size = 0; size < file.size(); ++size)
    EXPECT_HOLDS(read(file.substr(0, size)), "cannot read m.beam: ");
  const std::string term = read_bytes("fuzz/seeds/elixir.term");
  EXPECT_HOLDS(read(bytes::beam_with(term)), "private if_else/1");
  for (size_t size = 2; size < term.size(); size += 37) {
    EXPECT_HOLDS(read(bytes::beam_with(term.substr(0, size))), "cannot read m.beam: ");
  }
}

TEST(Limits, AnInflatedSizeIsRefusedBeforeItIsAllocated) {
  EXPECT_HOLDS(read(bytes::beam_with("\x83P" + u32(size_t{1} << 30) + "x")), "cut short");
  EXPECT_HOLDS(read(bytes::beam_with("\x83P" + u32(size_t{1} << 30) + std::string(size_t{1} << 21, 'x'))),
               "more than the limit of 256 MB");
}

TEST(Limits, DeepCodeIsRefused) {
  const std::string opening = "h\3" + atom("tuple") + "a\1l" + u32(1);
  const auto nested = [&](size_t depth) {
    return erlang_module(repeat(opening, depth) + tuple({atom("nil"), "a\1"}) + repeat("j", depth));
  };
  EXPECT_HOLDS(read(nested(900)), "(tuple (tuple");
  EXPECT_HOLDS(read(nested(1'001)), "deeper than the limit of 1000");
  EXPECT_HOLDS(read(nested(1'000'000)), "deeper than the limit of 5000");
}

TEST(Limits, ALongListIsNotDeep) {
  const std::string cell = "h\4" + atom("cons") + "a\1" + tuple({atom("integer"), "a\1", "a\7"});
  EXPECT_HOLDS(read(erlang_module(repeat(cell, 100'000) + tuple({atom("nil"), "a\1"}))), "(list 7 7 7");
}

}  // namespace
}  // namespace vennet
