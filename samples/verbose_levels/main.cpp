// Verbose ranges and marks. The build makes two programs from this file: verbose_levels has only
// the normal range, whatever the build type, and verbose_levels_on has everything.
#include "ranges.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

namespace {

std::array<std::vector<unsigned>, 4> partitions;
int surveys = 0;

// Only a mark uses this. It needs no #if, draws no warning, and runs only if the mark is on.
size_t survey_imbalance() {
    surveys++;
    const auto ends = std::minmax_element(
        partitions.begin(), partitions.end(),
        [](const auto &left, const auto &right) { return left.size() < right.size(); });
    return ends.second->size() - ends.first->size();
}

void insert_chunk(unsigned first, unsigned count) {
    RANGE_INSERT_CHUNK(count);
    for (unsigned key = first; key < first + count; key++) {
        partitions[key * key % 7 % partitions.size()].push_back(key);
    }
}

} // namespace

int main() {
    RANGE_SHUFFLE();
    for (unsigned chunk = 0; chunk < 2; chunk++) {
        insert_chunk(chunk * 700, 700);
        MARK_IMBALANCE(survey_imbalance());
    }
    std::printf("%zu keys in partition 0, %d surveys\n", partitions[0].size(), surveys);
}
