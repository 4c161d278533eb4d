#include "hip_ext.h"
