/* The emulator's functions in Java, in the form of functions.h. Its place here is a function's number in a call. */
#define ONLY_IN_JAVA
#include "functions.h"
#undef ONLY_IN_JAVA

/* An empty target means the default. */
FUNCTION(Device, gpuccChooseTarget, (const char *target), (target))
FUNCTION(Stream, gpuccUseWatches, (struct watch *table, int count), (table, count))
/* Where the kernel that faulted has trapped, or an empty text. */
FUNCTION(Launch, gpuccDescribeTrap, (char *text, int size), (text, size))
FUNCTION(Launch, gpuccRecover, (void), ())

/* What a runtime that makes its own dispatch packets needs. */
FUNCTION(Hardware, gpuccDescribeHardware,
         (char *target, int size, unsigned *ldsAperture, unsigned *scratchAperture),
         (target, size, ldsAperture, scratchAperture))
/* hipHostUnregister undoes it. */
FUNCTION(Hardware, gpuccMap, (void *start, size_t size, bool onHost), (start, size, onHost))
/* Each mask has a bit for each device. */
FUNCTION(Hardware, gpuccRestrict, (void *start, uint64_t readers, uint64_t writers), (start, readers, writers))
/* Fails unless an allocation shares its pages with nothing else. */
FUNCTION(Memory, gpuccRequireOwnPages, (void *start), (start))
/* Pins may overlap each other, and anything else. */
FUNCTION(Hardware, gpuccPin, (void *start, size_t size), (start, size))
FUNCTION(Hardware, gpuccUnpin, (void *start), (start))
/* Returns when the kernel has ended. */
FUNCTION(Hardware, gpuccRunPacket, (void *packet, void *queue), (packet, queue))
