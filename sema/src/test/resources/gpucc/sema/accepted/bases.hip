// Conversions to bases are ordered by derivation, not by the number of steps.
template <class T> __device__ T make();

struct Root {};
struct Near : virtual Root {};
struct Shortcut : virtual Root, Near {};
struct Side {};
struct Wide : Shortcut, Side {};

__device__ char pick(const Root &);
__device__ short pick(const Near &);
__device__ int pick(const Side &);
template <class T> __device__ auto picked(int) -> decltype(pick(make<T>()));
template <class T> __device__ long picked(long);
static_assert(sizeof(picked<Shortcut>(0)) == sizeof(short));
static_assert(sizeof(picked<Wide>(0)) == sizeof(long));

struct Numbered { __device__ Numbered(int); };
struct Special : Numbered {};
struct Source { __device__ operator long() const; __device__ operator Special() const; };
template <class T> __device__ auto casts(int) -> decltype(static_cast<T>(make<Source>()), 'y');
template <class T> __device__ long casts(long);
static_assert(sizeof(casts<Numbered>(0)) == sizeof(long));
