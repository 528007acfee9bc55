// The fixture for tests of the mote program.
#pragma once

#include <gmock/gmock.h>

#include <utility>

#include "support/sandbox.hpp"

namespace mote::test {

class Cli : public testing::Test {
 protected:
  Subprocess start(Strings words, Launch launch = {}) const {
    words.insert(words.begin(), MOTE_BINARY);
    return {folder, std::move(words), std::move(launch)};
  }

  Outcome mote(Strings words, Launch launch = {}) const {
    return start(std::move(words), std::move(launch)).wait();
  }

  /// The output of a run that must succeed and have nothing to complain of.
  std::string quietly(const Strings& words, Launch launch = {}) const {
    const Outcome outcome = mote(words, std::move(launch));
    EXPECT_EQ(outcome.status, 0) << testing::PrintToString(words);
    EXPECT_EQ(outcome.err, "") << testing::PrintToString(words);
    return outcome.out;
  }

  /// Expects a run to fail with that status and message, and to leave no new file.
  void expect_failure(int status, const Strings& words, const std::string& message,
                      Launch launch = {}) const {
    SCOPED_TRACE(testing::PrintToString(words));
    const Strings before = folder.names();
    const Outcome outcome = mote(words, std::move(launch));
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(folder.names(), before);
  }

  Sandbox folder;
};

inline Strings split(const std::string& text, char separator) {
  Strings parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

inline Strings joined(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace mote::test
