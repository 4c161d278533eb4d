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

/* What the math libraries need. The stream calls function(data, run), with a run of 0 if the device has faulted. */
FUNCTION(Routine, gpuccRunRoutine, (hipStream_t stream, const char *name, void *function, void *data), (stream, name, function, data))
/* Says that a run uses these rows, and faults as a kernel would if they are not the device's.
   It may give the start and the end of memory around them about which the run need not ask again. */
FUNCTION(Routine, gpuccUse,
         (uint64_t run, const char *what, const void *start, size_t pitch, size_t width, size_t height, bool writes, uint64_t *open),
         (run, what, start, pitch, width, height, writes, open))
FUNCTION(Routine, gpuccFault, (uint64_t run, const char *reason), (run, reason))
/* The Fourier transform, unscaled and in place, along the middle dimension of an array of complex doubles. */
FUNCTION(Routine, gpuccTransform, (void *values, size_t outer, int length, size_t inner, bool isInverse), (values, outer, length, inner, isInverse))
