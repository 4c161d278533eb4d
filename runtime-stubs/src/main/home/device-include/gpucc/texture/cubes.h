// Cube maps: from a direction to a face and a place on it, by the table of CUDA's programming guide.
#pragma once

namespace __gpucc::texture {

struct Triple {
  float x, y, z;
};

inline int face_of(Triple d) {
  float x = __builtin_fabsf(d.x), y = __builtin_fabsf(d.y), z = __builtin_fabsf(d.z);
  return z >= x && z >= y ? 4 + (d.z < 0) : y >= x ? 2 + (d.y < 0) : d.x < 0;
}

// A vector in a face's own axes: across, down and outwards.
inline Triple on_face(int face, Triple d) {
  float sign = face % 2 ? -1 : 1;
  return face < 2   ? Triple{-sign * d.z, -d.y, sign * d.x}
         : face < 4 ? Triple{d.x, sign * d.z, sign * d.y}
                    : Triple{sign * d.x, -d.y, sign * d.z};
}

inline Triple off_face(int face, Triple f) {
  float sign = face % 2 ? -1 : 1;
  return face < 2   ? Triple{sign * f.z, -f.y, -sign * f.x}
         : face < 4 ? Triple{f.x, sign * f.z, sign * f.y}
                    : Triple{sign * f.x, -f.y, sign * f.z};
}

// Normalised coordinates on a face.
inline Triple place_on_face(int face, Triple direction) {
  Triple f = on_face(face, direction);
  return {(f.x / f.z + 1) / 2, (f.y / f.z + 1) / 2};
}

// How that place changes when the direction does.
inline Triple gradient_on_face(int face, Triple direction, Triple change) {
  Triple f = on_face(face, direction), d = on_face(face, change);
  float scale = 0.5f / (f.z * f.z);
  return {(d.x * f.z - f.x * d.z) * scale, (d.y * f.z - f.y * d.z) * scale};
}

// Moves a texel that lies just off its face to the face that has it.
inline void cross_seam(int size, int &x, int &y, int &slice) {
  int face = slice % 6;
  Triple direction = off_face(face, {float(2 * x + 1 - size), float(2 * y + 1 - size), float(size)});
  int other = face_of(direction);
  Triple place = place_on_face(other, direction);
  x = clamped(place.x * size, size), y = clamped(place.y * size, size), slice += other - face;
}

}
