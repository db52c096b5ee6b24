// The helpers of src/base that reports and their filters rest on.

#include "base/files.h"

#include <gtest/gtest.h>

#include "../support/scratch.h"
#include "base/input_error.h"
#include "base/line_index.h"
#include "base/spelling.h"
#include "base/uri.h"

namespace vennet {
namespace {

namespace fs = std::filesystem;
using testing::Scratch;

TEST(Files, WritingKeepsLinksAndPermissions) {
  const Scratch scratch;
  Scratch::write("real", "old");
  fs::permissions("real", fs::perms::owner_all);
  fs::create_symlink("real", "link");
  write_atomically("link", "\xEF\xBB\xBFnew");
  EXPECT_TRUE(fs::is_symlink("link"));
  EXPECT_EQ(read_text("real"), "new");
  EXPECT_EQ(fs::status("real").permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}

TEST(Files, RefusesWhatItCannotDo) {
  const Scratch scratch;
  EXPECT_THROW(read_text("absent"), InputError);
  EXPECT_THROW(read_text("."), InputError);
  EXPECT_THROW(write_atomically("absent/file", ""), InputError);
  EXPECT_THROW(write_atomically(".", ""), InputError);
  fs::resize_file(Scratch::write("huge", ""), size_t{1} << 30);
  EXPECT_THROW(read_text("huge"), InputError);
}

TEST(Lines, CountInCodePoints) {
  const LineIndex lines("a\r\né=x\n");
  EXPECT_EQ(lines.line(1), "a");
  EXPECT_EQ(lines.line(9), "");
  EXPECT_EQ(lines.offset({2, 3}), 6);
  EXPECT_EQ(lines.position(6), (Position{2, 3}));
}

TEST(Spelling, SuggestsOnlyWhatIsNear) {
  const std::vector<std::string> names = {"name", "total", "email", "x"};
  EXPECT_EQ(nearest_name("naem", names), "name");
  EXPECT_EQ(nearest_name("totl", names), "total");
  EXPECT_EQ(nearest_name("price", names), std::nullopt);
  EXPECT_EQ(nearest_name("y", names), std::nullopt);
}

TEST(Uris, RoundTrip) {
  EXPECT_EQ(uri_of("/a b/é#.ex"), "file:///a%20b/%C3%A9%23.ex");
  EXPECT_EQ(path_of("file:///a%20b/%c3%a9%23.ex"), "/a b/é#.ex");
  EXPECT_EQ(path_of("file:///a%2"), std::nullopt);
  EXPECT_EQ(path_of("untitled:1"), std::nullopt);
}

}  // namespace
}  // namespace vennet
