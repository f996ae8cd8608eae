// A task runtime that gives each library a domain of its own, with names known only at run time.
// It needs no spec. Each library has a switch: `nsys profile --nvtx-domain-exclude=statistics`, or
// RANGEGEN_FILTER=-statistics under any tool.
#include <rangegen/rangegen.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

using column = std::vector<double>;

class library {
  public:
    library(std::string name, uint32_t color) : name_(std::move(name)), color_(color) {}

    // The runtime copies the names, so they need not outlive this call.
    void add_task(const std::string &category, const std::string &name,
                  std::function<void(column &)> body) {
        rangegen_range_info info{};
        info.domain = name_.c_str();
        info.category = category.c_str();
        info.name = name.c_str();
        info.color = color_;
        tasks_.push_back({rangegen_define(&info), std::move(body)});
    }

    void run(column &data) const {
        for (const task &each : tasks_) {
            rangegen_push(each.range, nullptr);
            each.body(data);
            rangegen_pop(each.range);
        }
    }

  private:
    struct task {
        const rangegen_range *range;
        std::function<void(column &)> body;
    };
    std::string name_;
    uint32_t color_;
    std::vector<task> tasks_;
};

void run_step(const std::vector<library> &libraries, column &data, int step) {
    rangegen_range_info info{};
    info.domain = "runtime";
    info.name = "step";
    // The text replaces the label, and is built only if somebody listens.
    RANGEGEN_RANGE(rangegen_define(&info), ("step " + std::to_string(step)).c_str());
    for (const library &each : libraries) {
        each.run(data);
    }
}

} // namespace

int main() {
    library arrays("arrays", 0x76b900);
    arrays.add_task("create", "iota", [](column &data) { std::iota(data.begin(), data.end(), 1); });
    arrays.add_task("reorder", "reverse", [](column &data) { std::ranges::reverse(data); });
    library statistics("statistics", 0x4169e1);
    statistics.add_task("scan", "running total", [](column &data) {
        std::partial_sum(data.begin(), data.end(), data.begin());
    });

    column data(100000);
    for (int step = 0; step < 2; step++) {
        run_step({arrays, statistics}, data, step);
    }
    std::printf("total %.0f\n", data.back());
}
