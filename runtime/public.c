/* The public headers' inline functions, out of line: for their addresses, and for other languages.
 */
#define RANGEGEN_IMPL_PUBLIC RANGEGEN_IMPL_API
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#include <rangegen/cuda.h>
