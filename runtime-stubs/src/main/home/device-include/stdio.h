// The part of <stdio.h> that device code may use.
#pragma once
#include <stddef.h>

#pragma gpucc on_demand <gpucc/printf.h> printf

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
typedef struct _IO_FILE FILE;

namespace std { using ::FILE; }
