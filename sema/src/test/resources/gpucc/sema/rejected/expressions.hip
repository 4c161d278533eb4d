// Ill-formed expressions.
struct Point { int x, y; };
class Secret { int hidden; };
struct Declared;
enum class Color { kRed };

__device__ void expressions(const int fixed, int *p, Point point, Secret secret, Declared *declared) {
  int a = missing + 1; // error: undeclared identifier 'missing'
  fixed = 1; // error: cannot modify
  1 = a; // error: not assignable
  p = 1; // error: cannot convert 'int' to 'int *'
  float *f = p; // error: cannot convert 'int *' to 'float *'
  int &r = fixed; // error: cannot bind
  a = p * 2; // error: invalid operands to '*'
  a = point + point; // error: invalid operands to '+'
  a = Color::kRed; // error: cannot convert 'Color' to 'int'
  a = point.z; // error: no member named 'z' in 'Point'
  a = point->x; // error: not a pointer
  a = (&point).x; // error: did you mean to use '->'
  a = secret.hidden; // error: private member
  a = a[0]; // error: not an array or pointer
  a(); // error: not a function
  a = a ? p : point; // error: incompatible operand types
  a = sizeof *declared; // error: incomplete type
  f = static_cast<float *>(p); // error: cannot cast
  p = &(a + 1); // error: address of an rvalue
}
