#include "../version.h"
