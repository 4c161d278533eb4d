// Host code with types that only the host compiler knows does no harm.
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

using namespace std::chrono;
using std::vector;
typedef std::vector<float> Samples;
static std::string name = "host";
extern std::ostream *log_stream;
static_assert(sizeof(std::string) > 1, "");
template <class T> void print(const std::vector<T> &values) { for (auto &v : values) std::cout << v; }

struct Particle {
  float mass;
  static std::vector<Particle> all;
  Particle(const std::string &text);
  __device__ Particle(float m) : mass(m) {}
  std::string describe() const { return std::to_string(mass); }
  friend std::ostream &operator<<(std::ostream &out, const Particle &p) { return out << p.mass; }
  __device__ Particle operator<<(int n) const { return mass * (1 << n); }
};

struct Simulation {
  std::vector<Particle> particles;
  static constexpr int kSteps = 4;
  enum Mode { kFast = 2 };
};

inline int twice(int n) { return 2 * n; }
__host__ __device__ inline void sometimesHost() { std::cout << twice(1); }
template <class T> __host__ __device__ void print(std::istream &, T = 0);
template <class T> __host__ __device__ std::istream &print(T *);
template <class T> __host__ __device__ void print(const std::basic_ostream<T> &);
__device__ void print(Particle) {}

__global__ void step(Particle *particles, Simulation *opaque) {
  particles[Simulation::kSteps] = Particle(1.0f) << Simulation::kFast;
  print(*particles);
}
