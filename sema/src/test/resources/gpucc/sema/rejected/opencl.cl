// Misuse of address spaces and vectors.
typedef int ints __attribute__((ext_vector_type(4)));
typedef float floats __attribute__((ext_vector_type(4)));
local int outside; // error: outside a kernel
kernel void anywhere(int *p) {} // error: must point to

kernel void run(global int *out, constant int *in, local int *scratch, ints v, floats f) {
  *in = 1; // error: cannot modify
  out = scratch; // error: cannot convert
  f = v; // error: cannot convert
  f = (floats)v; // error: cannot cast
  f + v; // error: invalid operands
  v.xx = 1; // error: not assignable
  v.s4; // error: not a component
  &v.x; // error: has no address
  v = (ints)(1, 2, 3); // error: needs 4 elements
}
