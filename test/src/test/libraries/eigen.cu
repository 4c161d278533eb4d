// Eigen's fixed-size matrices give a kernel what they give the host.
#include <eigen3/Eigen/Dense>

#include "../programs/library/check.h"

__host__ __device__ Eigen::Vector3f solve(int i) {
  Eigen::Matrix3f turn = Eigen::AngleAxisf(0.1f * i, Eigen::Vector3f(1, 2, 2) / 3).toRotationMatrix();
  Eigen::Matrix3f matrix = turn * Eigen::Vector3f(1, 2, 3 + i).asDiagonal() * turn.transpose();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  solver.computeDirect(matrix);
  return matrix.inverse() * solver.eigenvalues().cross(Eigen::Vector3f::UnitX()).normalized();
}

__global__ void solve_all(Eigen::Vector3f *out) { out[threadIdx.x] = solve(threadIdx.x); }

int main() {
  Eigen::Vector3f *out;
  cudaMallocManaged(&out, 8 * sizeof *out);
  solve_all<<<1, 8>>>(out);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 8; i++) EXPECT(out[i].isApprox(solve(i), 1e-3f));
  return finish();
}
