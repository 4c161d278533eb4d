#include "block_sort.h"
#include "radix_sort.h"
#include "select.h"
