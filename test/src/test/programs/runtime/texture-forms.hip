// Each kind of resource, integer results, gathers, gradients, views, seams, surfaces and the copies of arrays.
#include <hip/hip_runtime.h>

#include <numeric>

#include "api.h"

float *out;
#define EXPECT_OUT(...) \
  OK(hipDeviceSynchronize()); \
  if (std::vector<float> wanted = {__VA_ARGS__}; true) EXPECT(std::equal(wanted.begin(), wanted.end(), out))

template <class Body> __global__ void run(Body body, float *out) { body(out); }

hipResourceDesc resource_of(hipArray_t array) { return {hipResourceTypeArray, {{array}}}; }

hipTextureObject_t texture_of(hipResourceDesc resource, hipTextureDesc sampling = {}, const hipResourceViewDesc *view = nullptr) {
  hipTextureObject_t texture = nullptr;
  OK(hipCreateTextureObject(&texture, &resource, &sampling, view));
  return texture;
}

// Each texel of slice i holds `first` + i.
void fill_slices(hipArray_t array, size_t side, size_t slices, float first) {
  std::vector<float> values;
  for (size_t i = 0; i < slices; i++) values.insert(values.end(), side * side, first + i);
  hipMemcpy3DParms copy = {nullptr, {}, make_hipPitchedPtr(values.data(), 4 * side, side, side), array};
  copy.extent = {side, side, slices}, copy.kind = hipMemcpyHostToDevice;
  OK(hipMemcpy3D(&copy));
}

void test_memory() {
  short *values;
  size_t most;
  OK(hipMallocManaged(&values, 24 * sizeof(short)));
  std::iota(values, values + 24, -5);
  hipResourceDesc linear = {hipResourceTypeLinear}, pitched = {hipResourceTypePitch2D}, seen;
  linear.res.linear = {values, hipCreateChannelDesc<short2>(), 20};
  pitched.res.pitch2D = {values, hipCreateChannelDesc<short>(), 3, 4, 12};
  hipTextureObject_t line = texture_of(linear), plane = texture_of(pitched);
  run<<<1, 1>>>([=] __device__(float *out) {
    int4 around = tex2Dgather<int4>(plane, 1.2f, 1.9f);
    out[0] = tex1Dfetch<int2>(line, 1).y, out[1] = tex1Dfetch<short2>(line, 5).x + tex1Dfetch<short2>(line, -1).x;
    out[2] = tex2D<short>(plane, 99, 1.5f), out[3] = tex2D<int>(plane, NAN, -INFINITY);
    out[4] = around.x, out[5] = around.y, out[6] = around.z, out[7] = around.w;
  }, out);
  EXPECT_OUT(-2, 0, 3, -5, 7, 8, 2, 1);

  hipTextureDesc sampling = {{}, hipFilterModeLinear};
  OK(hipGetTextureObjectResourceDesc(&seen, plane));
  OK(hipDeviceGetTexture1DLinearMaxWidth(&most, &linear.res.linear.desc, 0));
  EXPECT(seen.res.pitch2D.pitchInBytes == 12 && most >= 1 << 27);
  FAILS(hipErrorInvalidFilterSetting, hipCreateTextureObject(&line, &pitched, &sampling, nullptr));
  OK(hipGetTextureObjectTextureDesc(&sampling, plane));
  pitched.res.pitch2D.height = 1 << 10;
  FAILS(hipErrorInvalidValue, hipCreateTextureObject(&line, &pitched, &sampling, nullptr));
  OK(hipDestroyTextureObject(plane));
  FAILS(hipErrorInvalidValue, hipDestroyTextureObject(plane));
}

// Level i of layer or face j holds 10 i + j.
hipResourceDesc mipmap_of(size_t slices, unsigned flags) {
  hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipResourceDesc resource = {hipResourceTypeMipmappedArray};
  OK(hipMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {8, 8, slices}, 4, flags));
  for (int i = 0; i < 4; i++) {
    hipArray_t level;
    OK(hipGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i));
    fill_slices(level, 8 >> i, slices, 10 * i);
  }
  return resource;
}

void test_mipmaps() {
  hipTextureDesc sampling = {{}, hipFilterModeLinear};
  sampling.normalizedCoords = 1, sampling.mipmapFilterMode = hipFilterModeLinear, sampling.maxMipmapLevelClamp = 9;
  hipResourceViewDesc view = {hipResViewFormatFloat1, 8, 8, 3, 1, 2, 1, 2}, seen;
  hipResourceDesc layers = mipmap_of(3, hipArrayLayered);
  hipTextureObject_t whole = texture_of(layers, sampling), part = texture_of(layers, sampling, &view);
  sampling.seamlessCubemap = 1;
  hipTextureObject_t cube = texture_of(mipmap_of(6, hipArrayCubemap), sampling);
  run<<<1, 1>>>([=] __device__(float *out) {
    out[0] = tex2DLayeredGrad<float>(whole, 0.3f, 0.6f, 2, {0.125f, 0}, {0, 0.5f});
    tex2DLayered(out + 1, whole, 0.3f, 0.6f, 7);
    out[2] = tex2DLayeredLod<float>(part, 0.3f, 0.6f, 0, 0.25f), out[3] = tex2DLayeredLod<float>(part, 0, 0, 1, 5);
    out[4] = texCubemap<float>(cube, 1, 0.1f, 1), out[5] = texCubemap<float>(cube, 0.1f, -1, -1);
    out[6] = texCubemapGrad<float>(cube, 0, 2, 0, {1, 0, 0, 0}, {0, 0, 0, 0});
  }, out);
  EXPECT_OUT(22, 2, 13.5f, 22, 2, 4, 12);
  OK(hipGetTextureObjectResourceViewDesc(&seen, part));
  EXPECT(seen.lastLayer == 2);
}

void test_surfaces_and_copies() {
  hipChannelFormatDesc format = hipCreateChannelDesc<unsigned char>(), three = hipCreateChannelDesc<float3>();
  hipArray_t first, second, volume;
  hipSurfaceObject_t plane, box;
  char text[13] = {};
  FAILS(hipErrorInvalidChannelDescriptor, hipMallocArray(&first, &three, 4));
  FAILS(hipErrorInvalidValue, hipMalloc3DArray(&first, &format, {4, 3, 6}, hipArrayCubemap));
  OK(hipMallocArray(&first, &format, 4, 3, hipArraySurfaceLoadStore));
  OK(hipMallocArray(&second, &format, 4, 3));
  OK(hipMemcpyToArray(first, 0, 0, "abcdef", 6, hipMemcpyHostToDevice));
  OK(hipMemcpyToArrayAsync(first, 2, 1, "ghijkl", 6, hipMemcpyHostToDevice, 0));
  FAILS(hipErrorInvalidValue, hipMemcpyToArray(first, 3, 1, "ghijkl", 6, hipMemcpyHostToDevice));
  OK(hipMemcpyArrayToArray(second, 0, 0, first, 0, 0, 12));
  OK(hipMemcpy2DArrayToArray(second, 0, 0, first, 2, 1, 2, 2));
  OK(hipMemcpy2DToArray(second, 3, 0, "1.2", 2, 1, 2, hipMemcpyHostToDevice));
  OK(hipMemcpy2DToArrayAsync(second, 1, 2, "34", 2, 2, 1, hipMemcpyHostToDevice, 0));
  FAILS(hipErrorInvalidValue, hipMemcpy2DToArray(second, 3, 0, "12", 2, 2, 1, hipMemcpyHostToDevice));
  OK(hipMemcpyFromArrayAsync(text, second, 0, 0, 6, hipMemcpyDeviceToHost, 0));
  OK(hipMemcpyFromArray(text + 6, second, 2, 1, 6, hipMemcpyDeviceToHost));
  EXPECT(strcmp(text, "ghc1klg2i34l") == 0);

  OK(hipGetChannelDesc(&format, first));
  EXPECT(format.x == 8 && format.y == 0 && format.f == hipChannelFormatKindUnsigned);
  format = hipCreateChannelDesc<float>();
  OK(hipMalloc3DArray(&volume, &format, {2, 2, 3}, hipArraySurfaceLoadStore));
  fill_slices(volume, 2, 3, 1);
  hipResourceDesc resource = resource_of(first), other = resource_of(volume);
  OK(hipCreateSurfaceObject(&plane, &resource));
  OK(hipCreateSurfaceObject(&box, &other));
  run<<<1, 1>>>([=] __device__(float *out) {
    surf2Dwrite(make_uchar2('X', 'Y'), plane, 2, 1);
    surf2Dwrite('Z', plane, 9, 9, hipBoundaryModeClamp);
    surf2Dwrite('?', plane, 4, 0);
    surf3Dwrite(9.0f, box, 4, 1, 1);
    surf3Dread(out, box, 4, 1, 1);
    out[1] = surf3Dread<float>(box, 0, 0, 3), out[2] = surf3Dread<float>(box, -4, 0, 3, hipBoundaryModeClamp);
  }, out);
  EXPECT_OUT(9, 0, 3);
  OK(hipMemcpy2DFromArrayAsync(text, 4, first, 0, 0, 4, 1, hipMemcpyDeviceToHost, 0));
  OK(hipMemcpy2DFromArray(text + 4, 4, first, 0, 1, 4, 2, hipMemcpyDeviceToHost));
  OK(hipGetSurfaceObjectResourceDesc(&other, plane));
  EXPECT(strcmp(text, "abcdefXYijkZ") == 0 && other.res.array.array == first);
  OK(hipDestroySurfaceObject(box));
  OK(hipFreeArray(second));
  FAILS(hipErrorInvalidHandle, hipFreeArray(second));

  run<<<1, 1>>>([=] __device__(float *out) { *out = surf2Dread<char>(plane, 4, 0, hipBoundaryModeTrap); }, out);
  EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
  OK(hipDeviceReset());
  FAILS(hipErrorInvalidHandle, hipFreeArray(first));
}

int main() {
  int supported = 0;
  OK(hipDeviceGetAttribute(&supported, hipDeviceAttributeImageSupport, 0));
  EXPECT(supported);
  OK(hipMallocManaged(&out, 8 * sizeof *out));
  test_memory();
  test_mipmaps();
  test_surfaces_and_copies();
  return finish();
}
