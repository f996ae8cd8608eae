// NVTX's own C++ interface.
#include <nvtx3/nvtx3.hpp>

struct library {
    static constexpr const char *name = "library";
};

static void compute() {
    NVTX3_FUNC_RANGE_IN(library);
    const nvtx3::named_category_in<library> category{2, "math"};
    const nvtx3::scoped_range_in<library> inner{"inner", category, nvtx3::rgb{1, 2, 3},
                                                nvtx3::payload{7}};
}

int main() {
    compute();
}
