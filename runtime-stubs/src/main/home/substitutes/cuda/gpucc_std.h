/* cuda::std is the standard library, which device code may use as it is. */
#pragma once

#include <cstddef>

namespace cuda {
namespace std = ::std;
}
