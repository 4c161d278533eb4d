// Ill-formed declarations and statements.
struct Guard { __device__ ~Guard(); };
__device__ void twice() {}
__device__ void twice() {} // error: redefinition of 'twice'
__device__ Missing unknown(); // error: unknown type name 'Missing'

__device__ void statements(int n) {
  break; // error: not inside a loop or switch
  goto nowhere; // error: undeclared label
  goto past; // error: bypasses the initialization of 'guard'
  Guard guard;
past:
  switch (n) {
    case 1:
    case 1:; // error: duplicate case
    case n:; // error: not a constant expression
  }
  for (int i : n) {} // error: cannot iterate
  return n; // error: should not return a value
}
